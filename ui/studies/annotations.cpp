#include "ui/studies/annotations.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/words.hpp"

namespace takt::ui {
namespace {

/// The figures of one block, over all types.
class BlockFigures {
public:
    explicit BlockFigures(TimeUnit unit = {}) : unit_(unit) {}

    void add(const std::string& statistic, const Estimate& estimate) {
        if (estimate.replications > 0)
            estimates_[statistic] = estimate;
    }

    double mean(const char* statistic) const {
        const auto found = estimates_.find(statistic);
        return found == estimates_.end() ? 0 : found->second.mean;
    }

    /// The figure in place of the %1. Empty if there is none.
    QString said(const QString& phrase, const char* statistic) const {
        const auto found = estimates_.find(statistic);
        return found == estimates_.end()
                   ? ""
                   : phrase.arg(qt(estimate_text({.statistic = statistic}, found->second, unit_)));
    }

    /// A share in whole percent, since a card has little room. It has its interval only if that shows.
    QString percent(const QString& phrase, const char* statistic, bool with_interval) const {
        const auto found = estimates_.find(statistic);
        if (found == estimates_.end())
            return {};
        const double half_width = std::round(100 * found->second.half_width);
        return phrase.arg(QString::number(std::round(100 * found->second.mean)) +
                          (with_interval && half_width > 0 ? " ± " + QString::number(half_width) : "") + " %");
    }

private:
    TimeUnit unit_;
    std::map<std::string, Estimate, std::less<>> estimates_;
};

QString joined(QStringList parts, const QString& separator) {
    parts.removeAll(QString());
    return parts.join(separator);
}

/// `finished` is how many leave the whole model.
QString sink_footer(const BlockFigures& figures, double finished) {
    const double share = figures.mean("entered") / finished;
    return joined({figures.percent("%1 within target", "within_target", true),
                   share < 0.9995 ? qt(with_decimals(100 * share, 1)) + " % leave here" : "",
                   figures.mean("flow_time_mean") > 0 ? figures.said("flow time %1", "flow_time_mean") : ""},
                  " · ");
}

QString footer_for(BlockKind kind, const BlockFigures& figures, bool grows, double finished) {
    const QString growth = "grows without bound";
    QString wait = grows ? growth : figures.said("wait %1", "wait_mean");
    switch (kind) {
    case BlockKind::generator:
        if (grows)
            return "backlog " + growth;
        return figures.mean("created") > 0 ? figures.said("%1 in a run", "created") : "";
    case BlockKind::queue: return wait;
    case BlockKind::facility: return figures.percent("%1 busy", "utilization", true);
    case BlockKind::machine_group: return joined({figures.percent("%1 busy", "utilization", false), wait}, " · ");
    case BlockKind::sink: return sink_footer(figures, finished);
    case BlockKind::delay: return figures.said("holds %1", "length_mean");
    default: return grows ? growth : figures.said("stay %1", "time_mean");
    }
}

QString tooltip_for(const BlockFigures& figures) {
    QStringList lines;
    for (const char* statistic : {"wait_mean", "wait_p95", "length_mean", "within_target", "timed_out", "utilization",
                                  "setup_share", "down_share", "blocked_share", "throughput", "flow_time_mean"})
        if (figures.mean(statistic) != 0)
            lines << figures.said(qt(find_statistic(statistic)->label) + ": %1", statistic);
    return lines.join('\n');
}

} // namespace

Annotations annotations_for(const Answers& answers) {
    const Summary& summary = answers.summary;
    const Model& model = summary.outline().model;
    std::unordered_map<std::string_view, BlockFigures> by_block;
    for (std::size_t n = 0; n < summary.rows().size(); ++n)
        if (const Row& row = summary.rows()[n]; row.type.empty())
            by_block.try_emplace(row.block, model.unit).first->second.add(row.statistic, summary.estimates[n]);

    Annotations annotations;
    for (const Block& block : model.blocks) {
        const BlockFigures& figures = by_block[block.name];
        const bool grows = std::ranges::find(answers.growing, block.name) != answers.growing.end();
        Annotation& annotation = annotations[qt(block.name)];
        annotation.footer = footer_for(block.kind, figures, grows, by_block[""].mean("finished"));
        annotation.tooltip =
            grows ? "More arrives here than can ever be served, so the queue grows for as long as the run lasts."
                  : tooltip_for(figures);
        annotation.badge = grows ? "Overloaded" : block.name == answers.bottleneck ? "Bottleneck" : "";
        if (has_servers(block.kind))
            for (const auto& [statistic, state] : time_shares)
                if (state != ServerView::State::idle)
                    annotation.bar.push_back({figures.mean(statistic), state_color(state)});
    }
    const auto remark = [&](const std::string& block, const std::string& line) {
        if (const auto found = annotations.find(qt(block)); found != annotations.end())
            found->tooltip = joined({found->tooltip, qt(line)}, "\n");
    };
    for (const OfferedLoad& load : answers.theory.loads)
        remark(load.block, "Offered load: " + load_text(load));
    for (const auto& [row, value, formula] : answers.theory.values)
        remark(row.block,
               statistic_label(row) + " in theory: " + estimate_text(row, {value}, model.unit) + " (" + formula + ')');
    return annotations;
}

LiveStatus status_of(LiveAnswers& live) {
    const Document& document = live.document();
    const Answers* answers = live.is_stale() ? nullptr : live.answers().get();
    if (document.model().blocks.empty() || (!live.is_on() && !answers))
        return {};
    if (!live.fault().isEmpty())
        return {"The run stops: " + live.fault().section('\n', 0, 0), Role::danger};
    if (document.is_checked() && !document.compiled().plan)
        return {"Answers will appear when the problems are fixed", Role::warning};
    const Crew* crew = live.job().crew();
    if (!answers || answers->summary.replications == 0) {
        const int percent = crew ? static_cast<int>(100 * crew->progress() * static_cast<double>(crew->expected())) : 0;
        return {percent > 0 && percent < 100 ? QString("Running the first replication, %1 %").arg(percent)
                                             : "Updating…",
                Role::muted};
    }
    const QString count = qt(counted(answers->summary.replications, "replication"));
    const Model& model = answers->summary.outline().model;
    if (crew)
        return {count + ", sharpening…", Role::accent};
    if (model.resources.contains(answers->bottleneck))
        return {count + " · the bottleneck is " + qt(answers->bottleneck), Role::good};
    return {count + (answers->summary.partial ? ", partial" : live.is_on() ? ", updated as you edit" : ""), Role::good};
}

void show_on_canvas(LiveAnswers& live, Canvas& canvas) {
    const auto show_status = [&live, &canvas] {
        const auto [text, dot] = status_of(live);
        canvas.set_status(text, dot);
    };
    // The wording is kept, so that an edit of a large model has only to swap in the faded copy.
    struct Worded {
        std::shared_ptr<const Answers> answers;
        bool dark = false;
        Annotations fresh;
        Annotations faded;
    };
    const auto show_all = [&live, &canvas, show_status, worded = std::make_shared<Worded>()] {
        if (const bool dark = Theme::instance().is_dark(); worded->answers != live.answers() || worded->dark != dark) {
            const Annotations fresh = live.answers() ? annotations_for(*live.answers()) : Annotations();
            *worded = {live.answers(), dark, fresh, fresh};
            for (Annotation& annotation : worded->faded)
                annotation.stale = true;
        }
        Annotations annotations = live.is_stale() ? worded->faded : worded->fresh;
        for (const std::string& block : live.faulty_blocks())
            annotations[qt(block)] = {.footer = "the run stops here", .badge = "Fault", .tooltip = live.fault()};
        canvas.set_annotations(std::move(annotations));
        show_status();
    };
    QObject::connect(&live, &LiveAnswers::changed, &live, show_all);
    QObject::connect(&Theme::instance(), &Theme::changed, &live, show_all);
    QObject::connect(&live.job(), &Job::progressed, &live, show_status);
}

} // namespace takt::ui
