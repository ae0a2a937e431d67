# pointer_generator_fast, for a laptop.
BATCH=32
MODEL=(--arch pointer_generator_fast)
TRAINING=(--vocab-size 15000 --min-documents 3 --optimizer fused_adamw --lr 0.005 --weight-decay 0.05
    --clip-norm 2 --batch-size "$BATCH" --lr-scheduler polynomial_decay --warmup-updates 30
    --log-interval 50)
COVERAGE_UPDATES=0

budget() {
    local updates
    updates=$(awk -v titles="$1" -v batch="$BATCH" 'BEGIN { print 100 + int(25 * titles ^ 0.8 / batch) }')
    RAMP=$((updates / 2))
    BUDGET=(--max-update "$updates" --total-num-update "$updates" $(every $((updates / 8))))
}

fine_tuning_budget() {
    FINE_TUNING=()
}
