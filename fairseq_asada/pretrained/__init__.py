"""Pretrained Hugging Face models that write titles, run in int8 by CTranslate2."""
