# The papers' sizes and optimisers. Each stage runs until its validation loss stops falling.
PREPARE=() # the defaults of `prepare` are the paper's
BATCH=16
MODEL=(--arch pointer_generator)
HAS_COVERAGE=1
TRAINING=(--min-documents 1 --optimizer fused_adagrad --lr 0.15 --clip-norm 2 --batch-size "$BATCH"
    --valid-titles 2000)
COVERAGE_UPDATES=3000

DOC2VEC=(--optimizer fused_adamw --lr 0.001 --batch-size 128)
RAS_LSTM=()
RAS_ELMAN=()
ABS=()

budget() {
    RAMP=5000
    BUDGET=(--max-update 1000000 $(every 1000) --patience 5)
}

fine_tuning_budget() {
    early_stopping_budget "$1" 1000
}
