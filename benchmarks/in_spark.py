"""Times Spark on two executors of one core each, once they have started and loaded the model.

Usage: in_spark.py RESULTS FILE...   RESULTS is what `antecede resolve` made of the first file.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession
from workloads import SENTENCE, read_texts

from antecede.integrations.spark import with_coreference

EXECUTORS = 2


def chains(entities: list[Any]) -> list[Any]:
    return [(each["name"], [(at["start"], at["end"]) for at in each["mentions"]]) for each in entities]


def run(spark: SparkSession, texts: list[str]) -> tuple[float, list[Any]]:
    frame = (
        spark.createDataFrame(list(enumerate(texts)), "id int, text string").repartition(EXECUTORS).cache()
    )
    frame.count()
    result = with_coreference(frame).cache()
    start = time.perf_counter()
    result.count()
    seconds = time.perf_counter() - start
    return seconds, [chains(row.coref.entities) for row in sorted(result.collect())]


def main() -> None:
    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    settings = {"spark.ui.enabled": "false", "spark.scheduler.minRegisteredResourcesRatio": "1"}
    builder = SparkSession.builder.master(f"local-cluster[{EXECUTORS},1,1024]")
    spark = builder.config(map=settings).getOrCreate()
    run(spark, [SENTENCE] * 200)
    runs = [run(spark, read_texts(Path(file))) for file in sys.argv[2:]]
    spark.stop()
    with open(sys.argv[1], encoding="utf-8") as lines:
        expected = [chains(json.loads(line)["entities"]) for line in lines]
    print(json.dumps({"seconds": [seconds for seconds, _ in runs], "identical": runs[0][1] == expected}))


if __name__ == "__main__":
    main()
