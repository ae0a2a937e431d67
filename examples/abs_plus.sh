#!/usr/bin/env bash
# ABS+ (Rush et al. 2015): ABS, steered by overlap features that are tuned for ROUGE.
source "$(dirname "${BASH_SOURCE[0]}")/abs.sh"

tune() {
    stoppable "$PYTHON" -m fairseq_asada.pipeline.abs_plus "$DATA" \
        "$OUT/$PREVIOUS/model.pt" "$STAGE/model.pt"
}
DEPENDS_ON=$TUNING_CODE_DIGEST step abs_plus tune
