"""The semantic extra: a small sentence model that runs on this machine. Only `memory recall` loads it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from rem_reflect.store import memories
from rem_reflect.store.database import transaction

from ..context import Context
from ..refusal import Refused

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_BATCH_SIZE, _MAX_TOKENS = 32, 256


def cosines(context: Context, query: str, texts: Sequence[str]) -> list[float]:
    """How close each text is to the query in meaning, from -1 to 1. The texts' vectors are cached in the store."""
    db, name = context.db, context.settings.memory.model
    try:
        import numpy

        model = _loaded(name)
    except ImportError as error:
        raise Refused("`memory.semantic` needs the extra: install rem-reflect[semantic].") from error
    # The hub, the tokeniser and the runtime have no error class in common.
    except Exception as error:
        raise Refused(f"The model {name} could not be loaded: {str(error)[:200]}") from error
    vectors = {text: memories.vector(db, name, text) for text in texts}
    missing = sorted((text for text, vector in vectors.items() if vector is None), key=len)
    for start in range(0, len(missing), _BATCH_SIZE):
        batch = dict(
            zip(
                missing[start : start + _BATCH_SIZE],
                model.embed(missing[start : start + _BATCH_SIZE]),
                strict=True,
            )
        )
        vectors |= batch
        with transaction(db):
            for text, vector in batch.items():
                memories.save_vector(db, name, text, vector)
    joined = b"".join([*model.embed([query]), *(vectors[text] or b"" for text in texts)])
    matrix = numpy.frombuffer(joined, "<f2").astype("f4").reshape(len(texts) + 1, -1)
    return [float(each) for each in matrix[1:] @ matrix[0]]


class _Model:
    def __init__(self, name: str) -> None:
        import onnxruntime
        from tokenizers import Padding, Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        tokenizer = Tokenizer.from_file(_file(name, ["tokenizer.json"]))
        tokenizer.truncation, tokenizer.padding = Truncation(_MAX_TOKENS), Padding()
        self._tokenizer = tokenizer.compile()
        self._session = onnxruntime.InferenceSession(
            _file(name, _WEIGHTS), providers=["CPUExecutionProvider"]
        )

    def embed(self, texts: Sequence[str]) -> list[bytes]:
        """Unit vectors: the mean over each text's tokens."""
        import numpy

        encoded = self._tokenizer.encode_batch(list(texts))
        fields = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
        given = {
            name: numpy.array([getattr(e, field) for e in encoded], "i8") for name, field in fields.items()
        }
        tokens = self._session.run(
            None, {each.name: given[each.name] for each in self._session.get_inputs()}
        )[0]
        sums = (tokens * given["attention_mask"][:, :, None]).sum(axis=1)
        return [(each / numpy.linalg.norm(each)).astype("<f2").tobytes() for each in sums]


@cache
def _loaded(name: str) -> _Model:
    return _Model(name)


def _file(model: str, names: Sequence[str]) -> str:
    """The path of the first of `names` that the model has. It is downloaded only if it is not on this machine."""
    if (folder := Path(model).expanduser()).is_dir():
        return str(next((folder / name for name in names if (folder / name).is_file()), folder / names[-1]))
    import huggingface_hub as hub

    if cached := [path for name in names if isinstance(path := hub.try_to_load_from_cache(model, name), str)]:
        return cached[0]
    for name in names[:-1]:
        try:
            return str(hub.hf_hub_download(model, name, token=False))
        except hub.errors.EntryNotFoundError:
            continue
    return str(hub.hf_hub_download(model, names[-1], token=False))
