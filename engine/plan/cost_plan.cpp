#include "engine/plan/cost_plan.hpp"

#include "engine/plan/fields.hpp"

namespace takt::inline core {
namespace {

/// `rate_of` compiles the field of a key.
Index add_payer(Plan& plan, PayerPlan payer, const auto& rate_of) {
    for (const CauseWords& words : causes)
        payer.rates[std::to_underlying(words.cause)] = rate_of(words.field);
    if (std::ranges::none_of(payer.rates, [](const Formula& rate) { return bool(rate); }))
        return none;
    if (!payer.rate(Cause::overtime))
        payer.rates[std::to_underlying(Cause::overtime)] = payer.rate(Cause::duty);
    const auto number = static_cast<Index>(plan.payers.size());
    for (const CauseWords& words : causes)
        if (payer.follows(words.cause))
            plan.followers.push_back({.formula = payer.rate(words.cause), .payer = number});
    plan.payers.push_back(payer);
    return number;
}

} // namespace

Index compile_costs_of_block(Fields& fields, Index last_part) {
    return add_payer(fields.compiler.plan, {.node = last_part}, [&](std::string_view key) {
        return fields.has(key) && describe(fields.source().kind).field(key) ? fields.formula(key) : Formula();
    });
}

Index compile_costs_of_resource(Compiler& compiler, Index resource) {
    const std::string& name = compiler.model.resources.entries[resource].name;
    return add_payer(compiler.plan, {.resource = resource}, [&](std::string_view key) {
        return compiler.formula(compiler.model.resource_fields[name].table[key].text,
                                {Place::Part::resource, name, std::string(key)}, {.reach = Reach::followed});
    });
}

} // namespace takt::inline core
