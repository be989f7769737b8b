"""The fragments' compiler gives what Jinja's own does."""

import pytest
from jinja2 import Environment
from markupsafe import Markup

from tenplus.web.compiling import Direct

SOURCE = """
{% macro plain(value, other="none") %}<i title="{{ value }}">{{ other }}{{ " on" if value }}</i>{% endmacro %}
{% macro named(value) %}{{ kwargs["more"] }}{{ [value][0] }}{{ (value|string)[:2] }}{% endmacro %}
{% macro around(value) %}({{ caller() }}{{ value.__class__.__name__ }}){% endmacro %}
{% for each in [value] %}{{ plain(each) }}{{ plain(each, value) }}{{ plain(other=each, value=1) }}{% endfor %}
{{ named(value, more=value) }}{% call around(value) %}{{ value }}{% endcall %}
{% set kept %}{{ value }}{% endset %}{{ kept }}{{ kept ~ value }}{{ [kept, value]|join("<") }}
"""


class Text(str):
    pass


@pytest.mark.parametrize("value", [*"&<>\"'", "", "plain − text", Text("<b>"), Markup("<b>"), -3, True, None, ["<b>"]])
def test_a_value_is_written_as_jinja_writes_it(value):
    usual, direct = Environment(autoescape=True), Environment(autoescape=True)
    direct.code_generator_class = Direct
    assert direct.from_string(SOURCE).render(value=value) == usual.from_string(SOURCE).render(value=value)
