#include "ui/answers/answers.hpp"

#include "engine/study/diagnosis.hpp"
#include "engine/study/remarks.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"
#include "ui/answers/annotations.hpp"
#include "ui/answers/headlines.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {
namespace {

/// Answers that came faster than this would only flicker.
constexpr std::chrono::milliseconds shortest_showing(20);

std::vector<Answers::Line> lines_in_order(const Outline& outline, const Theory& theory) {
    std::map<Row, int> unlisted;
    for (int n = 0; n < std::ssize(outline.rows); ++n)
        unlisted.emplace(outline.rows[n], n);
    std::vector<Answers::Line> lines;
    const auto add = [&](const Row& row, int exact = -1) {
        if (const auto found = unlisted.extract(row))
            lines.push_back({found.mapped(), exact});
    };
    for (const Entry& measure : outline.model.measures)
        add({.statistic = measure.name});
    for (int n = 0; n < std::ssize(theory.values); ++n)
        add(theory.values[n].row, n);
    for (int n = 0; n < std::ssize(theory.loads); ++n)
        lines.push_back({.load = n});
    for (const Row& row : headline_rows(outline))
        add(row);
    for (const Row& row : outline.rows)
        add(row);
    return lines;
}

} // namespace

QString Answers::remark(std::size_t row) const {
    const Row& about = summary.rows()[row];
    QStringList parts;
    if (is_growing(about.block) && (about.statistic.starts_with("wait_") || about.statistic.starts_with("length_")))
        parts << "grows without bound, " + qt(with_decimals(summary[{about.block, "", "remaining"}].mean, 0)) +
                     " still there at the end";
    if (!growing.empty() && summary.outline().model.record(about.block) && about.statistic != "remaining")
        if (const double remaining = summary[{about.block, "", "remaining"}].mean; remaining >= 20)
            parts << "leaves out " + qt(with_decimals(remaining, 0)) + " still on the way";
    parts << qt(figure_remark(summary, row));
    parts.removeAll("");
    return parts.join("; ");
}

void work_out_answers(Crew& crew, const SharedPlan& plan,
                      const std::function<void(std::shared_ptr<const Answers>)>& take) {
    using Clock = std::chrono::steady_clock;
    const Model& model = outline(*plan).model;
    const Clock::time_point began = Clock::now();
    const Theory theory = apply_theory(*plan);
    std::optional<std::vector<std::string>> growing = theory.growing;
    const std::vector<Answers::Line> lines = lines_in_order(outline(*plan), theory);
    const auto pass_on = [&](const Summary& summary) {
        Answers answers{summary, theory, growing.value_or(std::vector<std::string>()), find_bottlenecks(summary)};
        answers.findings = qt(findings_text(summary, answers.growing));
        answers.lines = lines;
        answers.usual_headlines = usual_headlines(summary);
        answers.took = Clock::now() - began;
        answers.annotations = annotations_for(answers);
        take(std::make_shared<const Answers>(std::move(answers)));
    };
    const auto look_for_growth = [&](const Summary& summary) {
        if (!growing && hints_at_growth(summary))
            growing = find_growing(model, crew);
    };
    // An overloaded run may be slow, so what the flows tell is not kept waiting for it.
    if (growing && !growing->empty())
        pass_on({.design = {"", plan}, .estimates = std::vector<Estimate>(outline(*plan).rows.size())});

    Clock::time_point shown = Clock::now();
    Request request{.replications = model.run.replications, .distributions = true, .levels = true};
    request.on_interim = [&](const std::vector<Summary>& summaries) {
        if (Clock::now() - shown > shortest_showing) {
            pass_on(summaries.front());
            look_for_growth(summaries.front());
            shown = Clock::now();
        }
        return true;
    };
    const Summary summary = replicate(crew, {{"", plan}}, request).front();
    if (summary.replications == 0)
        return;
    if (!growing)
        pass_on(summary);
    look_for_growth(summary);
    pass_on(summary);
}

} // namespace takt::ui
