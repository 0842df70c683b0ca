"""`wrg smt`: fit, export and study."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from wrg.cli.common import note, options, progress_bars, quiet_option
from wrg.cli.curate import corpus_options, exclude_option, read_corpora, seed_option
from wrg.errors import WrgError
from wrg.files.output import open_output
from wrg.simplify.settings import ALIGNERS, MAX_STACK_SIZE, METRICS, FitSettings, StudySettings

if TYPE_CHECKING:
    from wrg.simplify.study import Study

_CLASHES = {
    "phrase_table": ("alignments", "aligner", "max_phrase_length", "min_count", "careful"),
    "alignments": ("aligner",),
    "lm": ("lm_text",),
}


def _number(flag: str, least: int, default: int, help: str, most: int | None = None) -> Any:
    return click.option(flag, type=click.IntRange(least, most), default=default, metavar="N", help=help)


def _system_options(defaults: FitSettings | StudySettings) -> Any:
    return options(
        corpus_options,
        click.option("-o", "--output", required=True, metavar="DIR", help="The folder to write."),
        click.option(
            "--lm-text", multiple=True, metavar="FILE", help="More text for the language model. Repeatable."
        ),
        click.option(
            "--aligner",
            type=click.Choice(ALIGNERS),
            default=defaults.aligner,
            help="ibm4 is NLTK's, and slow.",
        ),
        _number("--rounds", 0, defaults.rounds, "Rounds of MERT; 0 keeps the starting weights."),
        _number("--n-best", 2, defaults.n_best, "Outputs for each tuning sentence in a round."),
        _number("--stack-size", 1, defaults.stack_size, "Hypotheses kept in a stack.", MAX_STACK_SIZE),
        _number("--distortion-limit", 0, defaults.distortion_limit, "The longest jump; 0 keeps the order."),
        seed_option,
    )


@click.group(context_settings={"show_default": True})
def command() -> None:
    """Train and study phrase-based simplifiers.

    \b
    Example:
      wrg smt fit pairs.jsonl -o my-model --careful --metric sari
    """


@command.command()
@_system_options(FitSettings())
@click.option("--tune", metavar="PAIRS", help="The tuning set.  [default: a tenth of PAIRS, at most 500]")
@click.option("--metric", type=click.Choice(METRICS), default=FitSettings.metric, help="What MERT raises.")
@click.option(
    "--min-bleu",
    type=click.FloatRange(0, 100),
    default=0.0,
    help="With SARI, keep the tuning set's BLEU this high.",
)
@exclude_option
@click.option("--careful", is_flag=True, help="Keep only rules that swap words for commoner ones.")
@_number("--min-count", 1, FitSettings.min_count, "Drop rules seen less often.")
@_number("--max-phrase-length", 1, FitSettings.max_phrase_length, "The most words in a phrase.", 10)
@click.option("--alignments", metavar="FILE", help="Use these word links (Pharaoh format).")
@click.option("--phrase-table", metavar="FILE", help="Use this phrase table (Moses format).")
@click.option("--lm", metavar="FILE", help="Use this language model (ARPA format).")
@quiet_option
def fit(output: str, **given: Any) -> None:
    """Train and tune a model for `wrg simplify`.

    \b
    Examples:
      wrg smt fit pairs.jsonl -o my-model --careful --metric sari
      wrg smt fit pairs.jsonl -o my-model --phrase-table edited.txt --tune dev.jsonl
    """
    from wrg.simplify import training
    from wrg.simplify.arpa import read_arpa
    from wrg.simplify.corpus import read_sentences, read_test_sentences
    from wrg.simplify.folder import FORMAT, save_system
    from wrg.simplify.moses import read_moses

    _refuse_clashes(given)
    FORMAT.check_target(output)
    pairs = read_corpora(given.pop("pairs"), given.pop("simple"), given.pop("input_format"))
    tune, table, model = given.pop("tune"), given.pop("phrase_table"), given.pop("lm")
    inputs: dict[str, Any] = {
        "tuning": read_corpora((tune,), (), None) if tune else None,
        "lm_text": read_sentences(given.pop("lm_text")),
        "exclude": read_test_sentences(given.pop("exclude")),
        "alignments": given.pop("alignments"),
        "table": read_moses(table) if table else None,
        "model": read_arpa(model) if model else None,
    }
    with progress_bars() as progress:
        system, facts = training.fit(pairs, FitSettings(**given), **inputs, progress=progress)
    save_system(system, output, facts)
    rules = f"{facts['changing_rules']:,} rules change a phrase"
    click.echo(f"Saved {output}, trained on {facts['pairs']:,} of {len(pairs):,} pairs: {rules}.")
    if tuned := facts.get("tuned"):
        click.echo(
            f"On the {facts['tuning_pairs']:,} tuning pairs: "
            "SARI {sari:.1f} (unchanged input {sari_unchanged:.1f}), "
            "BLEU {bleu:.1f} (unchanged input {bleu_unchanged:.1f}).".format_map(tuned)
        )
        if tuned["bleu"] < given["min_bleu"] - 0.5:
            note("BLEU stayed below --min-bleu; set it below the unchanged input's, or raise --rounds.")
        if not tuned["reworded"]:
            note("The model rewords no tuning sentence; try --metric sari, or more pairs.")


def _refuse_clashes(given: dict[str, Any]) -> None:
    context = click.get_current_context()
    typed = {name for name in given if context.get_parameter_source(name) != ParameterSource.DEFAULT}
    for first, others in _CLASHES.items():
        for second in others:
            if {first, second} <= typed:
                raise click.UsageError(f"Give --{first} or --{second}, not both.".replace("_", "-"))
    if "min_bleu" in typed and given["metric"] != "sari":
        raise click.UsageError("--min-bleu needs --metric sari.")


@command.command()
@click.argument("model", metavar="MODEL")
@click.option("--phrase-table", metavar="FILE", help="Write the phrase table in Moses format.")
@click.option("--lm", metavar="FILE", help="Write the language model in ARPA format.")
def export(model: str, phrase_table: str | None, lm: str | None) -> None:
    """Write parts of MODEL, `default` or a folder, as plain text.

    \b
    Example:
      wrg smt export default --phrase-table rules.txt
    """
    from wrg.simplify.arpa import arpa_lines
    from wrg.simplify.folder import load_system
    from wrg.simplify.moses import moses_lines

    if phrase_table == lm:
        raise click.UsageError("Give --phrase-table or --lm, or both with different files.")
    if any(path and path.lower().endswith(".gz") for path in (phrase_table, lm)):
        raise click.UsageError("The files are plain text; leave out .gz, and compress them afterwards.")
    system = load_system(None if model == "default" else model)
    for path, lines in ((phrase_table, moses_lines(system.table)), (lm, arpa_lines(system.model))):
        if path:
            with open_output(path) as file:
                file.write("".join(lines))


@command.command()
@_system_options(StudySettings())
@click.option("--out-of-domain", metavar="PAIRS", help="A second test set, from another kind of text.")
@_number("--out-of-domain-size", 2, StudySettings.out_of_domain_size, "The pairs sampled from it.")
@click.option(
    "--size",
    "sizes",
    type=click.IntRange(10),
    multiple=True,
    default=StudySettings.sizes,
    metavar="N",
    help="A training size. Repeatable.",
)
@_number("--test-per-bin", 1, StudySettings.test_per_bin, "Test pairs from each bin.")
@quiet_option
def study(output: str, out_of_domain: str | None, **given: Any) -> None:
    """Find out whether the pairs' similarity or their number matters more.

    It trains a system for each of eight bins and each size. Run it again to resume.

    \b
    Example:
      wrg smt study pairs.jsonl -o study --out-of-domain news.jsonl
    """
    from wrg.simplify.corpus import read_sentences
    from wrg.simplify.findings import analyse
    from wrg.simplify.study import run_study
    from wrg.simplify.study_report import scaling_note, write_heat_map, write_report

    def announce(started: "Study") -> None:
        if message := scaling_note(started):
            note(message)
        if done := sum(started.file(name).exists() for name in started.cells):
            note(f"{done} of {len(started.cells)} experiments are done already.")

    pairs = read_corpora(given.pop("pairs"), given.pop("simple"), given.pop("input_format"))
    other = read_corpora((out_of_domain,), (), None) if out_of_domain else []
    lm_text = read_sentences(given.pop("lm_text"))
    with progress_bars() as progress:
        finished = run_study(
            pairs,
            output,
            StudySettings(**given),
            out_of_domain=other,
            lm_text=lm_text,
            progress=progress,
            on_start=announce,
        )
    findings = analyse(finished)
    click.echo(write_report(finished, findings), nl=False)
    try:
        write_heat_map(finished, findings)
    except WrgError as error:
        raise WrgError(f"{error}, and repeat this command. The tables are in {output}") from error
