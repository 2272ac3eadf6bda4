#include "engine/plan/compile.hpp"

#include "engine/model/limits.hpp"
#include "engine/plan/compiler.hpp"
#include "engine/plan/flattening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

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
    check(model.records.size(), limits::records, "records");
    check(model.floor.places.size(), limits::places, "places");
    check(model.floor.paths.size(), limits::paths, "paths");
    return problems;
}

bool is_error(const Problem& problem) {
    return problem.severity == Problem::Severity::error;
}

/// Streams that no expression has are for random routing, orders and the like.
bool draws_at_random(const Plan& plan) {
    return std::ssize(plan.stream_keys) > std::ranges::count(plan.origins, true, [](const Origin& origin) {
               return origin.usage.draws && !origin.usage.is_random;
           });
}

void build(Plan& plan, std::vector<Problem>& problems) {
    Compiler compiler(plan, problems);
    // Without its tables, every use of a type or a column would be a further error.
    check_tables(compiler);
    const auto lacks_table = [](const Problem& problem) {
        return is_error(problem) &&
               (problem.place.part == Place::Part::table || problem.place.field.ends_with("s_from"));
    };
    if (std::ranges::any_of(problems, lacks_table))
        return;
    compile_settings(compiler);
    compile_floor(compiler);
    declare_nodes(compiler);
    // Without its data file, every use of a column would be a further error that hides the real one.
    const auto lacks_file = [](const Problem& problem) { return is_error(problem) && problem.place.field == "file"; };
    if (std::ranges::any_of(problems, lacks_file))
        return;
    compile_tables(compiler);
    compile_movement(compiler);
    compile_nodes(compiler);
    compile_links(compiler);
    compile_types(compiler);
    compile_records(compiler);
    complete_nodes(compiler);
    compile_report(compiler);
    compiler.symbols.complete_tables();
    plan.sequences = compiler.symbols.sequences();
    plan.outline.type_names = compiler.symbols.texts();
    plan.outline.draws = draws_at_random(plan);
    plan.types.resize(plan.outline.type_names.size());
    if (compiler.failed())
        return;
    find_neighbours(plan);
    plan_lanes(plan);
    find_listeners(plan);
    check_flow(compiler);
    check_records(compiler);
    warn_of_likely_mistakes(compiler);
    warn_of_missing_places(compiler);
}

std::vector<Problem> build_from_components(Plan& plan, const Model& model) {
    auto [flat, nesting, link_numbers, problems] = flatten(model);
    plan.outline.model = std::move(flat);
    plan.outline.with_components = std::make_shared<const Model>(model);
    plan.outline.nesting = std::move(nesting);
    if (problems.empty())
        build(plan, problems);
    else
        link_numbers.clear(); // These name the links as they are written.
    trace_back(problems, plan.outline.nesting, link_numbers);
    return std::move(problems);
}

} // namespace

Compiled compile(const Model& model) {
    Compiled result{.problems = sizes_past_limits(model)};
    if (!result.problems.empty())
        return result;
    const auto plan = std::make_shared<Plan>();
    if (is_flat(model)) {
        plan->outline.model = model;
        build(*plan, result.problems);
    } else {
        result.problems = build_from_components(*plan, model);
    }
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

std::set<std::string_view> Nesting::names_apart() const {
    std::set<std::string_view> names;
    for (const auto& [name, members] : families | std::views::reverse) {
        if (names.contains(members.front()))
            names.insert(name);
        names.insert_range(members);
    }
    return names;
}

const Outline& outline(const Plan& plan) {
    return plan.outline;
}

} // namespace takt
