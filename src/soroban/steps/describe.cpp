// What `-- --help` prints.

#include <algorithm>
#include <set>

#include "soroban/spec/arguments.hpp"
#include "soroban/steps/callee.hpp"
#include "soroban/steps/stand_ins.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

std::string indented_doc(std::string_view doc, std::string_view indent) {
    std::string text;
    while (!doc.empty()) {
        const std::string_view line = doc.substr(0, doc.find('\n'));
        text += fmt::format("{}{}\n", line.empty() ? "" : indent, printable(line));
        doc.remove_prefix(std::min(doc.size(), line.size() + 1));
    }
    return text;
}

std::string spell_case(const SpecCase& one, UserType::Kind kind) {
    if (kind != UserType::Kind::enum_with_values) {
        return fmt::format("{} = {}", one.name, one.number);
    }
    return one.name + (one.values.empty() ? "" : type_name({"tuple", one.values}));
}

/// "struct Request { amount: i128 }". The types that it uses are added to `pending`.
std::string spell_user_type(const std::string& name, const UserType& type,
                            std::vector<SpecType>& pending) {
    std::vector<std::string> members;
    for (const SpecField& field : type.fields) {
        members.push_back(field.name + ": " + type_name(field.type));
        pending.push_back(field.type);
    }
    for (const SpecCase& one : type.cases) {
        members.push_back(spell_case(one, type.kind));
        std::ranges::copy(one.values, std::back_inserter(pending));
    }
    const char* keyword = type.kind == UserType::Kind::structure ? "struct" : "enum";
    return printable(fmt::format("{} {} {{ {} }}", keyword, name, join(members)));
}

std::string describe_function(const SpecFunction& function, const Spec& spec) {
    std::string text = signature(function) + "\n" + indented_doc(function.doc, "  ");
    text += function.inputs.empty() ? "" : "\n";
    std::vector<SpecType> pending;
    for (const SpecField& input : function.inputs) {
        text += fmt::format("  --{} <{}>\n{}", printable(input.name), type_name(input.type),
                            indented_doc(input.doc, "      "));
        pending.push_back(input.type);
    }
    std::set<std::string> spelt;
    for (size_t index = 0; index < pending.size(); ++index) {
        const SpecType type = pending[index];
        std::ranges::copy(type.parts, std::back_inserter(pending));
        const auto named = spec.types.find(type.name);
        if (named != spec.types.end() && spelt.insert(type.name).second) {
            text += fmt::format("{}  {}\n", spelt.size() == 1 ? "\n" : "",
                                spell_user_type(type.name, named->second, pending));
        }
    }
    return text;
}

std::string describe_contract(const Callee& contract) {
    std::string text = fmt::format("Functions of {}:\n", printable(contract.name));
    for (const SpecFunction& function : contract.spec->functions) {
        if (is_callable(function)) {
            const std::string_view doc = function.doc;
            text += fmt::format("  {}\n{}", signature(function),
                                indented_doc(doc.substr(0, doc.find("\n\n")), "      "));
        }
    }
    if (const SpecFunction* constructor = contract.spec->find_function(constructor_name)) {
        text += fmt::format("Its constructor, whose arguments {} gives:\n  {}\n", Setting::init,
                            signature(*constructor));
    }
    return text;
}

Callee callee_named(SorobanChain& chain, const std::string& name) {
    const std::string address = chain.names.contract(name);
    for (const Callee& planned : planned_contracts(chain)) {
        if (chain.names.contract(planned.name) == address) {
            return planned;
        }
    }
    return {name, &chain.spec_at(address)};
}

}  // namespace

std::string SorobanChain::describe(const std::string& function) {
    if (!function.empty()) {
        const Callee callee =
            callee_named(*this, plan.target.empty() ? contract_with(*this, function) : plan.target);
        return describe_function(require_function(*callee.spec, function, callee.name),
                                 *callee.spec);
    }
    if (!plan.target.empty()) {
        return describe_contract(callee_named(*this, plan.target));
    }
    std::vector<std::string> parts;
    for (const auto& contracts : {planned_contracts(*this), saved_contracts(*this)}) {
        std::ranges::transform(contracts, std::back_inserter(parts), describe_contract);
    }
    if (const std::string missing = describe_missing_code(*this); !missing.empty()) {
        parts.push_back("T" + missing.substr(1) + "\n");
    }
    return join(parts, "\n");
}

}  // namespace costprof::soroban
