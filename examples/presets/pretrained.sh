# flan-t5-base, fine-tuned. Give another model with: -- --pretrained-model NAME_OR_FOLDER
PREPARE=(--max-words 256 --max-source-title-words 20 --max-target-title-words 20)
BATCH=8
MODEL=(--arch pretrained)
IS_PRETRAINED=1
# Adafactor keeps almost no state, which holds memory and checkpoints down.
TRAINING=(--optimizer adafactor --lr 0.0003 --clip-norm 1 --batch-size "$BATCH"
    --lr-scheduler polynomial_decay --warmup-updates 5 --valid-titles 48 --log-interval 5)

# One pass over 1,000 titles, three over 100, and at most 4,000 titles in all.
budget() {
    RAMP=$(calculate "int((5 + 32 * ($1 < 16000 ? $1 : 16000) ^ 0.5 / ($BATCH * $RANKS)) / 2)")
    BUDGET=(--max-update $((2 * RAMP)) $(every "$RAMP"))
}

fine_tuning_budget() {
    FINE_TUNING=()
}
