#include "engine/plan/compile.hpp"

#include "engine/model/limits.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

std::vector<Problem> sizes_past_limits(const Model& model) {
    std::vector<Problem> problems;
    const auto check = [&](std::size_t size, std::int64_t limit, std::string_view what) {
        if (size > static_cast<std::size_t>(limit))
            problems.push_back({.message = fmt::format("it has {} {}; the limit is {}", size, what, limit)});
    };
    check(model.blocks.size(), limits::blocks, "blocks");
    check(model.links.size(), limits::links, "links");
    check(model.types.size(), limits::types, "types");
    return problems;
}

bool is_error(const Problem& problem) {
    return problem.severity == Problem::Severity::error;
}

bool draws_at_random(const Term& term) {
    return (term.op >= Op::spread && term.op != Op::sequence) ||
           std::ranges::any_of(term.arguments, [](const Term& argument) { return draws_at_random(argument); });
}

bool draws_at_random(const Plan& plan) {
    const auto drawing = std::ranges::count_if(plan.origins, [](const Origin& origin) { return origin.usage.draws; });
    return std::ssize(plan.stream_keys) > drawing ||
           std::ranges::any_of(plan.origins, [](const Origin& origin) { return draws_at_random(origin.term); });
}

void build(Plan& plan, std::vector<Problem>& problems) {
    Compiler compiler(plan, problems);
    compile_settings(compiler);
    compile_supplies(compiler);
    // Without its data file, every use of a column would be a further error that hides the real one.
    const auto lacks_file = [](const Problem& problem) { return is_error(problem) && problem.place.field == "file"; };
    if (std::ranges::any_of(problems, lacks_file))
        return;
    compile_tables(compiler);
    compile_blocks(compiler);
    compile_links(compiler);
    compile_routes(compiler);
    compile_report(compiler);
    plan.sequences = compiler.names.sequences();
    plan.outline.type_names = compiler.names.texts();
    plan.outline.attribute_names = plan.attribute_names;
    plan.outline.draws = draws_at_random(plan);
    plan.types.resize(plan.outline.type_names.size());
    if (compiler.failed())
        return;
    wire(plan);
    check_flow(compiler);
    warn_of_slips(compiler);
    find_plain_stations(plan);
}

} // namespace

Compiled compile(const Model& model) {
    Compiled result{.problems = sizes_past_limits(model)};
    if (!result.problems.empty())
        return result;
    const auto plan = std::make_shared<Plan>();
    plan->outline.model = model;
    build(*plan, result.problems);
    std::ranges::stable_partition(result.problems, is_error);
    if (std::ranges::none_of(result.problems, is_error))
        result.plan = plan;
    return result;
}

SharedPlan compile_or_throw(const Model& model) {
    Compiled compiled = compile(model);
    if (compiled.plan)
        return std::move(compiled.plan);
    std::vector<std::string> lines;
    for (const Problem& problem : compiled.problems)
        if (is_error(problem))
            lines.push_back(problem.text());
    throw InputError(fmt::to_string(fmt::join(lines, "\n")));
}

const Outline& outline(const Plan& plan) {
    return plan.outline;
}

} // namespace takt
