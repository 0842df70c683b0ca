"""Run a `ShardJob` on Ray Data: an actor a core, a shard a task."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from wrg.errors import WrgError
from wrg.progress import Progress, silent
from wrg.segment.shards import ShardJob
from wrg.segment.workers import ONE_THREAD

if TYPE_CHECKING:
    from wrg.segment.batches import BatchSplitter

RAY_ENVIRONMENT = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_BACKEND_LOG_LEVEL": "fatal"}
LOCAL_RAY_ENVIRONMENT = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
"""Despite its name, this binds Ray to loopback on every system. Both must be set before Ray is imported."""


class _ShardActor:
    """A fault of the user's comes back as a value, so that Ray neither retries nor logs it."""

    def __init__(self, job: ShardJob) -> None:
        self.job = job
        self.splitter: BatchSplitter | None = None

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[Any]]:
        from wrg.segment.batches import BatchSplitter

        job = self.job
        try:
            self.splitter = self.splitter or BatchSplitter(
                field=job.field, output_field=job.output_field, **job.settings
            )
            records, bad = job.split(str(batch["shard"][0]), self.splitter)
        except WrgError as error:
            return {"records": [0], "bad": [0], "error": [str(error)]}
        return {"records": [records], "bad": [bad], "error": [""]}


def split_on_ray(
    job: ShardJob, *, address: str | None, workers: int | None, resume: bool, progress: Progress = silent
) -> tuple[int, int]:
    """Split every shard, and count the records and the bad ones. Every node must see both folders.

    When an actor dies, Ray starts another and gives it the shard again.
    """
    try:
        import ray.data
    except ImportError as error:
        raise WrgError("--engine ray needs Ray; install wrg with its extra `ray`") from error
    names = job.prepare()
    paths = {
        name: str(Path(value).resolve()) for name, value in job.settings.items() if _is_folder(name, value)
    }
    job = replace(
        job,
        input=os.path.abspath(job.input),
        output=os.path.abspath(job.output),
        settings=job.settings | paths,
    )
    earlier = {name: found for name in names if resume and (found := job.finished(name))}
    counts = list(earlier.values())
    if len(earlier) < len(names):
        rows = [{"shard": name} for name in names if name not in earlier]
        with _connected(address):
            gpus = int(job.settings.get("device") == "cuda")
            room = int(ray.cluster_resources().get("GPU" if gpus else "CPU", 0))
            if not room:
                raise WrgError(
                    f"the Ray cluster has no {'GPU; use --device cpu' if gpus else 'CPU; add a node'}"
                )
            pool = ray.data.ActorPoolStrategy(
                size=min(workers or room, room, len(rows)), max_tasks_in_flight_per_actor=1
            )
            done = ray.data.from_items(rows, override_num_blocks=len(rows)).map_batches(
                _ShardActor,
                fn_constructor_args=(job,),
                batch_size=1,
                compute=pool,
                num_cpus=1,
                num_gpus=gpus,
                runtime_env={"env_vars": ONE_THREAD},
            )
            for row in done.iter_rows():
                if row["error"]:
                    raise WrgError(row["error"])
                counts.append((row["records"], row["bad"]))
                progress("Shards", len(counts), len(names))
    return sum(records for records, _ in counts), sum(bad for _, bad in counts)


def _is_folder(name: str, value: Any) -> bool:
    """An actor has another working directory, so a model's or parser's folder needs its full path."""
    return name in ("model", "parser") and value not in (None, "default", "rules") and Path(value).is_dir()


@contextmanager
def _muted() -> Iterator[None]:
    """Ray's C++ core announces its log level on standard error, whatever that level is."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as sink:
            os.dup2(sink.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


@contextmanager
def _connected(address: str | None) -> Iterator[None]:
    import ray.data

    local: dict[str, Any] = {} if address else {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}
    try:
        # Even with the dashboard and usage reporting off, Ray would start a process that probes cloud
        # providers' metadata addresses. No setting stops that, and nothing here needs the process.
        with patch("ray._private.services.start_api_server", return_value=("", None), create=True), _muted():
            ray.init(address or "local", logging_level=logging.ERROR, log_to_driver=False, **local)
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0]
        mend = "check --address" if address else "check the space and permissions of the temporary folder"
        raise WrgError(f"cannot reach Ray at {address or 'this machine'} ({cause}); {mend}") from error
    try:
        ray.data.DataContext.get_current().enable_progress_bars = False
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        yield
    finally:
        ray.shutdown()
