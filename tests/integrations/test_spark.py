import json
import re
import shutil
import sys
from pathlib import Path

import pytest

import antecede
from antecede.errors import InputError
from antecede.integrations.loading import shared_resolver

pytest.importorskip("pyspark")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")

from pyspark.sql import SparkSession, functions  # noqa: E402

from antecede.integrations.spark import with_coreference  # noqa: E402

STORY = (Path(__file__).parents[2] / "examples" / "lighthouse.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    import pyspark

    # Executors keep their work folders under SPARK_HOME, so they get one that is not the installed package.
    home = tmp_path_factory.mktemp("spark")
    for part in ("bin", "jars", "python"):
        (home / part).symlink_to(Path(pyspark.__file__).parent / part)
    (home / "RELEASE").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(home))
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        session = (
            SparkSession.builder.master("local-cluster[2,1,1024]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.scheduler.minRegisteredResourcesRatio", "1")
            .config("spark.sql.execution.arrow.maxRecordsPerBatch", "3")
            .getOrCreate()
        )
        yield session
        session.stop()


def test_two_executors_give_the_commands_results(spark, command):
    texts = ["", "😀 " + STORY, *(STORY[start:] for start in range(0, 500, 50))]
    frame = spark.createDataFrame(list(enumerate(texts)), "id int, text string").repartition(4)
    rows = sorted(with_coreference(frame, rewrite=True).collect())
    records = command("resolve", stdin="".join(json.dumps({"text": text}) + "\n" for text in texts)).out
    for row, record in zip(rows, map(json.loads, records.splitlines()), strict=True):
        for mention in (mention for entity in record["entities"] for mention in entity["mentions"]):
            mention.pop("head", None)
        rewritten = antecede.resolve(row.text).rewrite().text
        assert row.coref.asDict(True) == {
            "entities": record["entities"],
            "rewritten": rewritten,
            "error": None,
        }
    assert rows[1].coref.entities
    assert len(spark.sparkContext._jsc.sc().statusTracker().getExecutorInfos()) == 3  # with the driver


def test_workers_keep_their_model_between_batches_and_jobs(spark):
    frame = spark.range(40, numPartitions=4).selectExpr("string(id) AS text")
    for _ in range(2):
        with_coreference(frame).collect()
    probe = functions.pandas_udf(
        lambda texts: texts.map(lambda _: repr(shared_resolver.cache_info())), "string"
    )
    for (usage,) in frame.select(probe("text")).distinct().collect():
        counts = {name: int(count) for name, count in re.findall(r"(\w+)=(\d+)", usage)}
        assert counts["hits"] > counts["misses"] == counts["currsize"] >= 1


def test_a_bad_row_gets_an_error_and_its_batch_goes_on(spark):
    rows = [(None,), (b"caf\xe9",), (b"K2 is K2.",), (b"a" * 10_000_001,)]
    frame = spark.createDataFrame(rows, "raw binary").select(
        functions.col("raw").cast("string").alias("body")
    )
    result = with_coreference(
        frame.coalesce(1), "body", "found", hints=[{"name": "Kestrel", "aliases": ["K2"]}]
    )
    found = result.select("found.error", functions.col("found.entities.name")).collect()
    assert [tuple(row) for row in found] == [
        ("the text is null", None),
        ("the text is not UTF-8, at byte 3", None),
        (None, ["Kestrel"]),
        ("a document may have at most 10,000,000 characters", None),
    ]


def test_a_filter_on_the_result_does_not_resolve_twice(spark):
    result = with_coreference(spark.range(1).selectExpr("string(id) AS text")).where("coref.error IS NULL")
    assert result._jdf.queryExecution().executedPlan().toString().count("ArrowEvalPython") == 1


def test_a_column_that_is_not_text_is_refused_on_the_driver(spark):
    with pytest.raises(InputError, match="bigint"):
        with_coreference(spark.range(1), "id")
