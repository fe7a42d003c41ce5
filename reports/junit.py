"""Results as JUnit XML, which CI servers display."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from ..checkers.describing import described
from ..checkers.results import Result

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_junit(results: Sequence[Result]) -> str:
    failures = sum(not result.as_expected for result in results)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", name="pigou", tests=str(len(results)), failures=str(failures), errors="0"
    )
    for result in results:
        case = ElementTree.SubElement(suite, "testcase", classname=f"pigou.{result.family}", name=result.id)
        if not result.as_expected:
            failure = ElementTree.SubElement(case, "failure", message=f"{result.verdict}, expected {result.expected}")
            failure.text = described(result)
    ElementTree.indent(root)
    return _NOT_XML.sub("\ufffd", ElementTree.tostring(root, encoding="unicode")) + "\n"
