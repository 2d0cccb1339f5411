"""Charts as pictures. One Vega-Lite specification gives both SVG and PNG, offline."""

from typing import Any

import vl_convert

from sawbones.core.answer import Answer, Comparison
from sawbones.display.charts import Chart, chart
from sawbones.errors import Refusal
from sawbones.words import printable

COLOURS = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
"""Okabe and Ito's palette, which people with colour blindness can tell apart."""


def plot(result: Answer | Comparison, form: str) -> bytes:
    if form not in ("svg", "png"):
        raise Refusal("A plot is SVG or PNG. End its name with .svg or .png.")
    if not (drawing := chart(result)):
        raise Refusal("There is nothing to plot.")
    spec = _specification(drawing, "Exact odds" if result.exact else "Simulated odds")
    if form == "png":
        return vl_convert.vegalite_to_png(spec, scale=2, allowed_base_urls=[])
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()


def _specification(drawing: Chart, subtitle: str) -> dict[str, Any]:
    line, many = drawing.kind == "line", len(drawing.series) > len(COLOURS)
    chances = drawing.unit == "chance"
    values = [
        {"x": float(x) if line else printable(x), "series": printable(name), "y": y}
        for name, heights in drawing.series.items()
        for x, y in zip(drawing.x, heights, strict=True)
    ]
    legend = (
        {"title": drawing.legend} if drawing.series.keys() - {"Chance"} and drawing.legend else None
    )
    series = {"field": "series", "type": "nominal", "sort": None, "legend": legend}
    colour = series | {"scale": {"scheme": "viridis"} if many else {"range": COLOURS}}
    measure = {
        "field": "y",
        "type": "quantitative",
        "title": drawing.y_label,
        **({"axis": {"format": "%"}, "scale": {"domain": [0, 1]}} if chances else {}),
    }
    along: dict[str, Any] = {"field": "x", "title": drawing.x_label}
    spec: dict[str, Any] = {
        "title": {"text": printable(drawing.title), "subtitle": subtitle, "anchor": "start"},
        "data": {"values": values},
        "width": 560,
        "padding": 16,
        "config": {
            "axis": {"labelFontSize": 12, "titleFontSize": 13, "gridColor": "#e8e8e8"},
            "legend": {"labelFontSize": 12, "titleFontSize": 13},
            "title": {"fontSize": 16, "subtitleFontSize": 12, "offset": 12},
        },
    }
    if line:
        ticks = max(1, min(10, round(abs(float(drawing.x[-1]) - float(drawing.x[0])))))
        whole = {"tickCount": ticks} if all(map(str.isdecimal, drawing.x)) else {}
        along |= {"type": "quantitative", "axis": whole, "scale": {"zero": False, "nice": False}}
        dashes = {} if many else {"strokeDash": series}
        encoding = {"x": along, "y": measure, "color": colour, **dashes}
        return spec | {
            "mark": {"type": "line", "strokeWidth": 2.5},
            "height": 320,
            "encoding": encoding,
        }
    along |= {"type": "nominal", "sort": None, "axis": {"labelLimit": 320}}
    label = {"type": "text", "align": "left", "dx": 4, "fontSize": 12}
    return spec | {
        "height": 28 * len(values) + 20,
        "encoding": {"y": along, "yOffset": {"field": "series", "sort": None}, "x": measure},
        "layer": [
            {"mark": "bar", "encoding": {"color": colour}},
            {
                "mark": label,
                "encoding": {"text": {"field": "y", "format": ".1%" if chances else ".3~f"}},
            },
        ],
    }
