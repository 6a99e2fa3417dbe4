#include <initializer_list>

#include "embedded/dom_js.hpp"
#include "embedded/drawing_js.hpp"
#include "embedded/flame_css.hpp"
#include "embedded/flamegraph_js.hpp"
#include "embedded/functions_js.hpp"
#include "embedded/layout_js.hpp"
#include "embedded/neighbours_js.hpp"
#include "embedded/page_css.hpp"
#include "embedded/page_js.hpp"
#include "embedded/picture_js.hpp"
#include "embedded/rankings_js.hpp"
#include "embedded/search_js.hpp"
#include "embedded/source_js.hpp"
#include "embedded/suite_js.hpp"
#include "embedded/toolbar_js.hpp"
#include "embedded/tooltip_js.hpp"
#include "embedded/tree_js.hpp"
#include "embedded/widget_css.hpp"
#include "profile/names.hpp"
#include "report/viewer.hpp"

namespace costprof::report {
namespace {

/// Joins JavaScript modules, given in dependency order, into one script without imports and
/// exports. Browsers do not run modules in an SVG file, and offline files cannot import each other.
std::string bundle(std::initializer_list<std::string_view> modules) {
    constexpr std::string_view exported = "export ";
    std::string script;
    bool in_import = false;
    for (const std::string_view source : modules) {
        for (std::string_view line : profile::split_lines(source)) {
            if (in_import || line.starts_with("import ")) {
                in_import = !line.ends_with(';');
                continue;
            }
            if (line.starts_with(exported)) line.remove_prefix(exported.size());
            script.append(line) += '\n';
        }
    }
    return script;
}

std::string script_with_flamegraph(std::initializer_list<std::string_view> own) {
    using namespace embedded;
    return "(() => {\n\"use strict\";\n" +
           bundle({dom_js, tree_js, layout_js, drawing_js, search_js, tooltip_js, flamegraph_js,
                   toolbar_js}) +
           bundle(own) + "})();\n";
}

}  // namespace

std::string picture_styles() {
    return std::string(embedded::flame_css).append(embedded::widget_css);
}

std::string picture_script() {
    return script_with_flamegraph({embedded::picture_js});
}

std::string page_styles() {
    return picture_styles().append(embedded::page_css);
}

std::string page_script() {
    using namespace embedded;
    return script_with_flamegraph({functions_js, neighbours_js, source_js, rankings_js, page_js});
}

std::string suite_script() {
    return "(() => {\n\"use strict\";\n" + bundle({embedded::dom_js, embedded::suite_js}) +
           "})();\n";
}

}  // namespace costprof::report
