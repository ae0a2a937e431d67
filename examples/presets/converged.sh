# The networks of the preset small, in large batches until validation stops improving. For a GPU.
source "$(dirname "${BASH_SOURCE[0]}")/small.sh"
BATCH=256
TRAINING+=(--batch-size "$BATCH")
ABS+=(--lr 0.01)

budget() {
    local interval=$(((75 + RANKS - 1) / RANKS))
    RAMP=$((4 * interval))
    BUDGET=(--max-update 1000000 $(every $interval) --patience 3)
    FIXED_BUDGET=(--max-update $((12 * interval)) --patience -1)
}

fine_tuning_budget() {
    BATCH=32 early_stopping_budget "$1" 100
    FINE_TUNING+=(--lr 0.003 --batch-size 32)
}
