#include "report/page.hpp"

#include <fmt/core.h>

#include "report/viewer.hpp"
#include "report/wording.hpp"

namespace costprof::report {

std::string html_page(std::string_view title, std::string_view body) {
    return fmt::format(R"html(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}</style>
</head>
<body>
{}</body>
</html>
)html",
                       markup_text(title), page_styles(), body);
}

std::string page_header(std::string_view heading, std::string_view remark) {
    return fmt::format(
        R"(<header><h1>{}</h1><span class="dim">{}</span><button id="theme" type="button">Dark theme</button></header>{})",
        markup_text(heading), markup_text(remark), '\n');
}

std::string verdict_card(const Document& verdict, bool failed) {
    return fmt::format("<div id=\"verdict\" class=\"{}\">\n{}</div>\n", failed ? "failed" : "ok",
                       to_html(verdict));
}

std::string_view explorer_cards() {
    return R"html(<section id="flame" aria-label="Flamegraph"><noscript>The flamegraph, the source and the rankings need JavaScript.</noscript></section>
<div id="explorer">
<section id="source" aria-label="Source"></section>
<section id="functions" aria-label="Functions"></section>
</div>
)html";
}

std::string_view ranking_cards() {
    return "<div id=\"rankings\" class=\"cards wide\"></div>\n";
}

std::string wide_cards(const Document& cards) {
    return fmt::format("<div class=\"cards wide\">\n{}</div>\n", to_html(cards));
}

std::string data_element(std::string_view id, std::string_view json) {
    return fmt::format("<script id=\"{}\" type=\"application/json\">{}</script>\n", id, json);
}

}  // namespace costprof::report
