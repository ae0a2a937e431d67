# A wider pointer_generator_fast in large batches. It has not been run on a GPU.
source "$(dirname "${BASH_SOURCE[0]}")/default.sh"
BATCH=256
TRAINING+=(--batch-size "$BATCH" --vocab-size 30000 --lr 0.003 --num-workers 4)
MODEL+=(--embed-dim 256 --hidden-dim 256)
