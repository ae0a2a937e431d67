# One adversarial stage at the paper's size:
#
#     fairseq-hydra-train --config-dir examples --config-name adversarial task.data=DATA
hydra:
  run:
    dir: . # Hydra would otherwise change folder, and relative paths with it
  output_subdir: null

common:
  user_dir: fairseq_asada
  log_format: simple
task:
  _name: adversarial_titling
  data: ???
  train_on: source
model:
  _name: pointer_generator
criterion:
  _name: domain_adversarial
  lambda_ramp: 5000
optimizer:
  _name: fused_adagrad
lr_scheduler:
  _name: fixed
optimization:
  lr: [0.15]
  clip_norm: 2
  max_update: 20000
dataset:
  batch_size: 16
  validate_after_updates: ${criterion.lambda_ramp}
checkpoint:
  save_dir: checkpoints
  no_epoch_checkpoints: true
