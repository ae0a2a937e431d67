# The papers' methods at a size that trains in about a minute and a half a stage on one CPU core.
PREPARE=(--max-words 100)
BATCH=32
MODEL=(--arch pointer_generator_small)
HAS_COVERAGE=1
TRAINING=(--vocab-size 5000 --optimizer fused_adamw --lr 0.006 --clip-norm 2 --batch-size "$BATCH"
    --log-interval 25)
COVERAGE_UPDATES=100

DOC2VEC=(--embed-dim 128 --hidden-dim 128 --doc2vec-dim 128 --doc2vec-sample 1e-3
    --doc2vec-inference-epochs 100)
RAS_LSTM=(--embed-dim 96 --hidden-dim 96 --dropout 0.1)
RAS_ELMAN=("${RAS_LSTM[@]}" --lr 0.002) # without gates, the usual rate stalls
ABS=("${RAS_LSTM[@]}" --lr 0.005)

budget() {
    local interval=$(((100 + RANKS - 1) / RANKS))
    RAMP=$((4 * interval))
    BUDGET=(--max-update $((8 * interval)) $(every $interval) --patience 3)
    FIXED_BUDGET=(--patience -1)
}

fine_tuning_budget() {
    early_stopping_budget "$1" 100
    FINE_TUNING+=(--lr 0.003)
}
