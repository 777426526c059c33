"""One module or folder for each part of a snapshot; `pipeline/part.py` has the contract."""
