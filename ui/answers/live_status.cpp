#include "ui/answers/live_status.hpp"

#include "engine/study/diagnosis.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {

LiveStatus status_of(LiveAnswers& live) {
    const Document& document = live.document();
    const Answers* answers = live.fresh();
    if (document.whole().blocks.empty() || (!live.is_on() && !answers))
        return {};
    if (!live.fault().isEmpty())
        return {"The run stops: " + live.fault().section('\n', 0, 0), Role::danger};
    if (document.is_checked() && !document.compiled().plan)
        return {"Answers will appear when the problems are fixed", Role::warning};
    const Crew* crew = live.job().crew();
    if (!answers) {
        if (!crew && document.is_checked())
            return {"Cancelled before the first replication ended", Role::warning};
        const int percent = crew ? static_cast<int>(100 * crew->progress() * static_cast<double>(crew->expected())) : 0;
        return {percent > 0 && percent < 100 ? QString("Running the first replication, %1 %").arg(percent)
                                             : "Updating…",
                Role::muted};
    }
    const Model& model = answers->summary.outline().model;
    const QString count = qt(counted(model.run.replications, "replication"));
    if (answers->summary.partial)
        return {QString(crew ? "%1 of %2…" : "Cancelled after %1 of %2").arg(answers->summary.replications).arg(count),
                crew ? Role::accent : Role::warning};
    // A resource has no card to wear the badge.
    if (std::ranges::any_of(answers->bottlenecks, [&](const auto& name) { return model.resources.contains(name); }))
        return {count + (answers->bottlenecks.size() == 1 ? " · the bottleneck is " : " · the bottlenecks are ") +
                qt(listed(answers->bottlenecks))};
    return {count + ", updated as you edit"};
}

void show_on_canvas(LiveAnswers& live, Canvas& canvas) {
    const auto show_status = [&live, &canvas] {
        const auto [text, dot] = status_of(live);
        canvas.set_status(text, dot);
    };
    QObject::connect(&live, &LiveAnswers::changed, &live, [&live, &canvas, show_status] {
        Annotations annotations = live.answers() ? live.answers()->annotations : Annotations();
        const Annotation fault{.footer = "the run stops here", .badge = "Fault", .tooltip = live.fault()};
        for (const std::string& block : live.faulty_blocks()) {
            annotations[qt(block)] = fault;
            for (CopyPath path = locate(live.document().whole(), live.document().whole(), block).path; !path.empty();) {
                const std::string instance = path.back().instance;
                path.pop_back();
                annotations[qt(prefix_of(path) + instance)] = fault;
            }
        }
        canvas.set_annotations(std::move(annotations), live.answers() && live.is_stale());
        show_status();
    });
    QObject::connect(&live.job(), &Job::progressed, &live, show_status);
}

} // namespace takt::ui
