"""Split a folder of shards into a folder of shards of the same names. Doing one twice does no harm."""

import json
import os
from dataclasses import asdict, dataclass
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wrg.errors import InputError, WrgError
from wrg.files.output import json_line, open_output
from wrg.files.records import check_output_field, read_records

if TYPE_CHECKING:
    from wrg.segment.batches import BatchSplitter

_ENDINGS = (".jsonl", ".jsonl.gz", ".ndjson", ".json", ".parquet")
_LEDGER = "_wrg"  # readers of Parquet and JSON folders pass over names that start with an underscore


@dataclass(frozen=True)
class ShardJob:
    """`settings` are the arguments of `Splitter.load`."""

    input: str
    output: str
    settings: dict[str, Any]
    field: str | None = None
    output_field: str = "simple"
    skip_errors: bool = False

    def prepare(self) -> list[str]:
        """Check both folders, make the output one, and list the shards."""
        check_output_field(self.output_field)
        source, target = Path(self.input), Path(self.output)
        if not source.is_dir():
            raise InputError(source, "there is no such folder; give the folder that holds the shards")
        if target.resolve().is_relative_to(source.resolve()):
            raise InputError(target, "it is, or lies in, the input folder; choose another --output")
        found = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
        visible = [path for path in found if not any(part[0] in "._" for part in path.parts)]
        names = [path.as_posix() for path in visible if path.name.lower().endswith(_ENDINGS)]
        if not names:
            raise InputError(source, f"it has no shard; their names end in {', '.join(_ENDINGS)}")
        if len({self._target(name) for name in names}) < len(names):
            raise InputError(source, "two shards differ only by .gz; remove one")
        if (
            target.exists()
            and not (target / _LEDGER).is_dir()
            and (target.is_file() or any(target.iterdir()))
        ):
            raise InputError(target, "it exists and wrg did not make it; choose another --output")
        (target / _LEDGER).mkdir(parents=True, exist_ok=True)
        return names

    def finished(self, name: str) -> tuple[int, int] | None:
        """The counts of `split`, if this shard was split, as it is now and with these settings."""
        try:
            entry = json.loads(self._entry(name).read_bytes())
        except (OSError, ValueError):
            return None
        return (
            tuple(entry["counts"])
            if entry["run"] == self._run(name) and self._target(name).exists()
            else None
        )

    def split(self, name: str, splitter: "BatchSplitter") -> tuple[int, int]:
        """Split one shard. Returns the number of its records, and of the bad ones."""
        source, target, entry = Path(self.input, name), self._target(name), self._entry(name)
        for path in (target, entry):
            path.parent.mkdir(parents=True, exist_ok=True)
        entry.unlink(missing_ok=True)
        if source.suffix.lower() == ".parquet":
            counts = _split_parquet(source, target, entry.with_suffix(".partial"), splitter)
        else:
            counts = self._split_json(source, target, splitter)
        entry.write_text(json.dumps({"format_version": 1, "run": self._run(name), "counts": counts}))
        return counts

    def _split_json(self, source: Path, target: Path, splitter: "BatchSplitter") -> tuple[int, int]:
        count = bad = 0
        records, again = tee(read_records(source, field=self.field, skip_errors=self.skip_errors))
        with open_output(target, source=source) as output:
            for result, record in zip(splitter._splitter.pipe(r.text for r in records), again, strict=True):
                clauses = {"clauses": [clause.to_dict() for clause in result]}
                output.write(json_line(record.answered(self.output_field, result.simple, clauses)))
                count, bad = count + 1, bad + bool(record.error)
        return count, bad

    def _target(self, name: str) -> Path:
        return Path(self.output, name.removesuffix(".gz"))

    def _entry(self, name: str) -> Path:
        return Path(self.output, _LEDGER, f"{name}.done")

    def _run(self, name: str) -> dict[str, Any]:
        status = os.stat(Path(self.input, name))
        return {**asdict(self), "size": status.st_size, "modified": status.st_mtime_ns}


def _split_parquet(source: Path, target: Path, draft: Path, splitter: "BatchSplitter") -> tuple[int, int]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(source) as file:
            with pq.ParquetWriter(draft, splitter(file.schema_arrow.empty_table()).schema) as writer:
                for batch in file.iter_batches(batch_size=4096):
                    writer.write_table(splitter(pa.Table.from_batches([batch])))
            count = file.metadata.num_rows
    except pa.ArrowInvalid as error:
        raise InputError(source, f"it is not a whole Parquet file ({error}); write it again") from error
    except WrgError as error:
        raise InputError(source, str(error)) from error
    os.replace(draft, target)
    return count, 0
