"""Finds the model: in the folder that the user names, or downloaded once."""

import logging
import os
import sys
from pathlib import Path

from handrail.dialogue.questions import ReaderError
from handrail.reading.local.cache import cache_folder

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
NETWORK = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"
REMEDY = (
    f"put {NETWORK} and {TOKENIZER} from https://huggingface.co/{REPOSITORY} in a folder, and "
    "name it in HANDRAIL_MODEL_FOLDER or as model_folder under [readers.local] in store.toml."
)


def find_model(folder: Path | None) -> tuple[Path, Path]:
    """The network's file and the tokenizer's."""
    if named := folder or os.environ.get("HANDRAIL_MODEL_FOLDER"):
        folder = Path(named).expanduser().resolve()
    else:
        folder = cache_folder() / "model"
        if not ((folder / NETWORK).is_file() and (folder / TOKENIZER).is_file()):
            _download(folder)
    # A browser saves the network beside the tokenizer, without its onnx/ folder.
    beside = folder / Path(NETWORK).name
    files = beside if beside.is_file() else folder / NETWORK, folder / TOKENIZER
    for file in files:
        if not file.is_file():
            raise ReaderError(f"The local reader's model lacks {file}. To mend that, {REMEDY}")
    return files


def _download(folder: Path) -> None:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    print(f"Downloading the local reader's model, {REPOSITORY} (23 MB).", file=sys.stderr)
    hub_log = logging.getLogger("huggingface_hub")
    level = hub_log.level
    hub_log.setLevel(logging.ERROR)  # It warns of each retry; one message at the end says it all.
    try:
        for name in (TOKENIZER, NETWORK):
            hf_hub_download(REPOSITORY, name, local_dir=folder, tqdm_class=tqdm)
    except Exception as error:
        raise ReaderError(
            f"The local reader's model could not be downloaded to {folder} "
            f"({type(error).__name__}). Check the connection and start again, or {REMEDY}"
        ) from error
    finally:
        hub_log.setLevel(level)
