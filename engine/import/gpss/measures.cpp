#include "engine/import/gpss/measures.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/import/gpss/report.hpp"

#include <fmt/ranges.h>

namespace takt::gpss {
namespace {

class MeasureWriter {
public:
    MeasureWriter(Flow& flow, const std::vector<std::string>& block_names) : flow_(flow), block_names_(block_names) {
        for (std::size_t n = 0; n < flow.nodes.size(); ++n) {
            const Node& node = flow.nodes[n];
            if (node.is_gone)
                continue;
            if (node.role == Node::Role::takes)
                blocks_[node.subject].push_back(n);
            for (const Subject& queue : node.queues)
                blocks_[queue].push_back(n);
            for (const Subject& table : node.tables)
                blocks_[table].push_back(n);
        }
        for (const Subject& counter : flow.counters)
            blocks_.try_emplace(counter);
    }

    Table write() {
        for (const auto& [subject, blocks] : blocks_) {
            subject_ = subject;
            own_ = flow_.names.attribute(subject);
            if (subject.of_class == Class::queue)
                add_queue();
            else if (subject.of_class == Class::table)
                add_table();
            else
                add_equipment();
        }
        for (const Subject& savevalue : flow_.names.savevalues())
            measures_.set(measure_name("X", savevalue.name), flow_.names.attribute(savevalue) + ".final");
        for (const auto& [savevalue, formula] : flow_.translator.closing)
            measures_.set(measure_name("X", savevalue.name), formula.text);
        return std::move(measures_);
    }

private:
    void add(std::string_view attribute, const std::string& expression) {
        measures_.set(measure_name(attribute, subject_.name), expression);
    }

    std::string measure(std::string_view attribute) const { return spelled(measure_name(attribute, subject_.name)); }

    /// Over the subject's blocks. In `term`, {0} is a block. Each counts for the units that it takes.
    std::string over_blocks(std::string_view term) const {
        std::vector<std::string> terms;
        for (const std::size_t n : blocks_.at(subject_)) {
            const std::string& units = flow_.nodes[n].units;
            const std::string one = fmt::format(fmt::runtime(term), spelled(block_names_[n]));
            terms.push_back(units.empty() || units == "1" ? one : fmt::format("{} * ({})", units, one));
        }
        return fmt::to_string(fmt::join(terms, " + "));
    }

    /// After a RESET, those who are there count as entries.
    std::string entries() {
        if (!flow_.counters.contains(subject_))
            return over_blocks("{0}.left + {0}.remaining");
        return fmt::format("{0}.change + {1}.final - {1}.change", flow_.names.attribute(subject_, "entries"), own_);
    }

    std::string time_for_each(const std::string& mean_contents, const std::string& entries) const {
        return fmt::format("{} * counted_time / {}", mean_contents, entries);
    }

    void add_equipment() {
        const bool is_counter = flow_.counters.contains(subject_), is_resource = flow_.resources.contains(subject_);
        const std::string share = is_counter    ? own_ + ".mean / " + flow_.translator.capacity(subject_)
                                  : is_resource ? own_ + ".utilization"
                                                : own_ + ".occupancy";
        if (subject_.of_class == Class::facility) {
            add("FC", entries());
            add("FR", "1000 * " + (is_counter ? own_ + ".mean" : share));
            add("FT", time_for_each(measure("FR") + " / 1000", measure("FC")));
            return;
        }
        add("SC", entries());
        add("SA", is_counter    ? own_ + ".mean"
                  : is_resource ? own_ + ".in_use_mean"
                                : fmt::format("{} * {}.duty_time / counted_time", share, own_));
        add("SR", "1000 * " + share);
        add("ST", time_for_each(measure("SA"), measure("SC")));
    }

    void add_queue() {
        const bool is_counter = flow_.counters.contains(subject_);
        // GPSS counts one who passes without waiting as a length of 1.
        if (blocks_.at(subject_).size() == 1)
            add("QM", over_blocks("max({0}.length_max, {0}.entered > 0)"));
        else if (flow_.names.has_variable(subject_, "longest"))
            add("QM", flow_.names.attribute(subject_, "longest") + ".final");
        add("QC", entries());
        add("QZ",
            is_counter ? flow_.names.attribute(subject_, "zero entries") + ".change" : over_blocks("{0}.no_wait"));
        add("QA", is_counter ? own_ + ".mean" : over_blocks("{0}.length_mean"));
        add("QT", time_for_each(measure("QA"), measure("QC")));
        add("QX", time_for_each(measure("QA"), fmt::format("({} - {})", measure("QC"), measure("QZ"))));
    }

    void add_table() {
        add("TC", own_ + ".count");
        add("TB", own_ + ".mean");
        add("TD", own_ + ".sd");
    }

    Flow& flow_;
    const std::vector<std::string>& block_names_;
    std::map<Subject, std::vector<std::size_t>> blocks_;
    /// The one in hand, and its name as an expression spells it.
    Subject subject_;
    std::string own_;
    Table measures_;
};

} // namespace

Table measures_of(Flow& flow, const std::vector<std::string>& block_names) {
    return MeasureWriter(flow, block_names).write();
}

} // namespace takt::gpss
