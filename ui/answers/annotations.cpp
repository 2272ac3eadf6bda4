#include "ui/answers/annotations.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/remarks.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/words.hpp"

namespace takt::ui {
namespace {

/// The figures of one block, over all types.
class BlockFigures {
public:
    explicit BlockFigures(Notation unit = {}, std::int64_t replications = 0)
        : unit_(std::move(unit)), replications_(replications) {}

    void add(const Row& row, const Estimate& estimate) {
        if (estimate.replications > 0)
            estimates_[row.statistic] = estimate;
        if (row.meaning)
            meanings_[row.statistic] = row.meaning;
    }

    Row row(const char* statistic) const {
        return {.statistic = statistic, .meaning = meanings_.contains(statistic) ? meanings_.at(statistic) : nullptr};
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
                   : phrase.arg(qt(estimate_text(row(statistic), found->second, unit_))) + basis(found->second);
    }

    /// A share in whole percent, since a card has little room. It has its interval only if that shows.
    QString percent(const QString& phrase, const char* statistic, bool with_interval) const {
        const auto found = estimates_.find(statistic);
        if (found == estimates_.end())
            return {};
        const double half_width = std::round(100 * found->second.half_width);
        return phrase.arg(QString::number(std::round(100 * found->second.mean)) +
                          (with_interval && half_width > 0 ? " ± " + QString::number(half_width) : "") + " %") +
               basis(found->second);
    }

private:
    QString basis(const Estimate& estimate) const {
        const QString remark = qt(basis_remark(estimate, replications_));
        return remark.isEmpty() ? remark : " (" + remark + ')';
    }

    Notation unit_;
    std::int64_t replications_;
    std::map<std::string, Estimate, std::less<>> estimates_;
    std::map<std::string, const Statistic*, std::less<>> meanings_;
};

QString joined(QStringList parts, const QString& separator) {
    parts.removeAll(QString());
    return parts.join(separator);
}

/// `finished` is how many leave the whole model. In one that is overloaded, a flow time tells only of the run's length.
QString sink_footer(const BlockFigures& figures, double finished, bool overloaded) {
    const double share = figures.mean("entered") / finished;
    return joined(
        {figures.percent("%1 within target", "within_target", true),
         share < 0.9995 ? qt(with_decimals(100 * share, 1)) + " % leave here" : "",
         figures.mean("flow_time_mean") > 0 && !overloaded ? figures.said("flow time %1", "flow_time_mean") : ""},
        " · ");
}

QString footer_for(BlockKind kind, const BlockFigures& figures, bool grows, double finished, bool overloaded) {
    const QString growth = "grows without bound";
    QString wait =
        grows && figures.mean("remaining") > 0
            ? joined({figures.said("wait %1, growing", "wait_mean"),
                      qt(with_decimals(figures.mean("remaining"), 0)) + " still there"},
                     " · ")
        : grows
            ? growth
            : joined({figures.percent("%1 within target", "within_target", true), figures.said("wait %1", "wait_mean")},
                     " · ");
    const bool handles = figures.mean("handling_share") > 0;
    switch (kind) {
    case BlockKind::generator:
        if (grows)
            return "backlog " + growth;
        return figures.mean("created") > 0 ? figures.said("%1 in a run", "created") : "";
    case BlockKind::queue:
    case BlockKind::take: return wait;
    case BlockKind::put: return figures.said("%1 in a run", "entered");
    case BlockKind::stock: return figures.percent("fill rate %1", "fill_rate", true);
    case BlockKind::facility:
        return handles ? joined({figures.percent("%1 work", "utilization", false),
                                 figures.percent("%1 handling", "handling_share", false)},
                                " · ")
                       : figures.percent("%1 busy", "utilization", true);
    case BlockKind::machine_group:
        return grows ? wait
                     : joined({figures.percent(handles ? "%1 work" : "%1 busy", "utilization", false), wait}, " · ");
    case BlockKind::sink: return sink_footer(figures, finished, overloaded);
    case BlockKind::conveyor:
        return joined(
            {figures.percent("%1 full", "fill", false),
             figures.mean("blocked_share") >= 0.005 ? figures.percent("%1 blocked", "blocked_share", false) : ""},
            " · ");
    case BlockKind::transport: return grows ? wait : joined({wait, figures.said("takes %1", "time_mean")}, " · ");
    case BlockKind::delay: return figures.said("holds %1", "length_mean");
    default: return grows ? growth : figures.said("stay %1", "time_mean");
    }
}

Annotation record_annotation(const BlockFigures& figures) {
    QStringList lines;
    for (const char* statistic : {"mean", "p50", "p95", "within_target", "count", "missed", "remaining"})
        lines << figures.said(qt(statistic_label(figures.row(statistic))) + ": %1", statistic);
    const QString footer =
        joined({figures.said("%1", "mean"), figures.percent("%1 within target", "within_target", false)}, " · ");
    return {.footer = footer.isEmpty() ? "nobody was recorded" : footer, .tooltip = joined(lines, "\n")};
}

QString tooltip_for(const BlockFigures& figures) {
    QStringList lines;
    for (const char* statistic : {"wait_mean",     "wait_p95",      "length_mean", "fill",
                                  "within_target", "timed_out",     "utilization", "handling_share",
                                  "setup_share",   "planned_share", "down_share",  "blocked_share",
                                  "waiting_share", "oee",           "throughput",  "flow_time_mean",
                                  "level_mean",    "level_min",     "level_max",   "backlog_mean",
                                  "fill_rate",     "orders",        "cost"})
        if (figures.mean(statistic) != 0)
            lines << figures.said(qt(find_statistic(statistic)->label) + ": %1", statistic);
    return lines.join('\n');
}

/// A transport's bar is the time of what carries.
void add_fleet(Annotation& annotation, const QString& name, const BlockFigures& fleet) {
    for (const TimeShare& share : travel_shares) {
        if (fleet.mean(share.statistic) == 0)
            continue;
        if (&share != &travel_shares.back())
            annotation.bar.push_back({fleet.mean(share.statistic), share.color});
        annotation.tooltip += '\n' + name + ", " + QString(share.name).toLower() + fleet.said(": %1", share.statistic);
    }
}

} // namespace

Annotations annotations_for(const Answers& answers) {
    const Summary& summary = answers.summary;
    const Model& model = summary.outline().model;
    std::unordered_map<std::string_view, BlockFigures> by_block;
    for (std::size_t n = 0; n < summary.rows().size(); ++n)
        if (const Row& row = summary.rows()[n]; row.type.empty())
            by_block.try_emplace(row.block, model, summary.replications).first->second.add(row, summary.estimates[n]);

    Annotations annotations;
    for (const Block& block : model.blocks) {
        const BlockFigures& figures = by_block[block.name];
        const bool grows = answers.is_growing(block.name);
        Annotation& annotation = annotations[qt(block.name)];
        annotation.footer =
            footer_for(block.kind, figures, grows, by_block[""].mean("finished"), !answers.growing.empty());
        annotation.tooltip = joined(
            {grows ? "More arrives here than can ever be served, so the queue grows for as long as the run lasts." : "",
             tooltip_for(figures)},
            "\n");
        annotation.badge = grows                                                     ? "Overloaded"
                           : std::ranges::count(answers.bottlenecks, block.name) > 0 ? "Bottleneck"
                                                                                     : "";
        if (block.kind == BlockKind::stock)
            annotation.gauge = StockView{.level = figures.mean("level_mean"), .full = figures.mean("level_max")};
        if (has_servers(block.kind))
            for (const TimeShare& share : time_shares)
                if (&share != &time_shares.back() && figures.mean(share.statistic) > 0)
                    annotation.bar.push_back({figures.mean(share.statistic), share.color});
        if (block.kind == BlockKind::conveyor)
            annotation.bar.push_back({figures.mean("fill"), Role::accent});
        if (const std::string& by = block.fields["by"].text; block.kind == BlockKind::transport && !by.empty())
            add_fleet(annotation, qt(by), by_block[by]);
    }
    for (const Record& record : model.records)
        annotations[qt(record.name)] = record_annotation(by_block[record.name]);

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

} // namespace takt::ui
