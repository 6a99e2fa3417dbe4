#include "debug/failure.hpp"

#include <algorithm>
#include <iterator>

#include "diagnose/places.hpp"
#include "support/text.hpp"

namespace costprof::debug {

std::optional<SourceLine> ExplainedFailure::line() const {
    if (!culprit) return std::nullopt;
    return SourceLine{culprit->file->identity(), culprit->line};
}

ExplainedFailure explain(const record::Record& record, const record::Failure* failure,
                         symbols::SymbolStore& store) {
    if (failure == nullptr) {
        return {"[ERROR]", fmt::format("only the first {} failures that are caught are explained",
                                       record::Record::max_caught_failures)};
    }
    diagnose::SymbolizedRecord symbolized(record, store);
    const diagnose::Diagnosis found = diagnose::diagnose(symbolized, *failure);
    ExplainedFailure explained{printable(found.label), found.message, failure->details};
    std::ranges::copy(found.details, std::back_inserter(explained.details));
    if (!found.doubt.empty()) explained.details.push_back("Inferred, not certain: " + found.doubt);
    const auto tidy = [](std::string& text) {
        text = printable_lines(spell_settings(text, Spelling::flag));
    };
    tidy(explained.message);
    std::ranges::for_each(explained.details, tidy);
    const symbols::SourceFrame* frame = nullptr;
    if (const auto culprit = diagnose::find_culprit(symbolized, found.stack)) {
        frame = &found.stack[culprit->activation].inline_stack[culprit->frame];
    } else if (!found.stack.empty()) {
        // A method that the optimiser left no code of has its line in its export.
        frame = diagnose::own_frame(found.stack.back().inline_stack);
    }
    if (frame != nullptr && frame->file != nullptr) explained.culprit = *frame;
    return explained;
}

}  // namespace costprof::debug
