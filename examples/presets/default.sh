# pointer_generator_fast, for a laptop. The rate falls to 0 over a budget that grows with the data.
source "$(dirname "${BASH_SOURCE[0]}")/small.sh" # for the sizes of the other architectures
PREPARE=(--max-words 256 --max-source-title-words 20 --max-target-title-words 20)
MODEL=(--arch pointer_generator_fast)
HAS_COVERAGE=0
TRAINING=(--vocab-size 15000 --min-documents 3 --optimizer fused_adamw --lr 0.005 --weight-decay 0.05
    --clip-norm 2 --batch-size "$BATCH" --lr-scheduler polynomial_decay --warmup-updates 20
    --log-interval 25)

# About 11 passes over 1,000 titles, 4 over 45,000 and 2 over 2 million.
budget() {
    local updates
    updates=$(calculate "int(100 + $1 ^ 0.8 * 32 / ($BATCH * $RANKS))")
    RAMP=$((updates / 2))
    BUDGET=(--max-update "$updates" $(every $((updates / 8))))
}

# The fewer the titles, the gentler.
fine_tuning_budget() {
    FINE_TUNING=(--lr "$(calculate "0.005 * ($1 < 10000 ? $1 / 10000 : 1) ^ 0.4")")
}
