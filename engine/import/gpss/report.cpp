#include "engine/import/gpss/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace takt::gpss {

std::vector<ReportTable> report_tables(const Model& model) {
    std::vector<ReportTable> tables{
        {"Facility", {{"FC", "Entries"}, {"FR", "Utilization", 1000}, {"FT", "Mean time"}}},
        {"Storage", {{"SC", "Entries"}, {"SA", "Mean contents"}, {"SR", "Utilization", 1000}, {"ST", "Mean time"}}},
        {"Queue",
         {{"QM", "Longest"},
          {"QC", "Entries"},
          {"QZ", "Zero entries"},
          {"QA", "Mean contents"},
          {"QT", "Mean time"},
          {"QX", "Without zeros"}}},
        {"Table", {{"TC", "Entries"}, {"TB", "Mean"}, {"TD", "Standard deviation"}}},
        {"Savevalue", {{"X", "Value"}}}};
    for (ReportTable& table : tables) {
        std::set<std::string> listed;
        for (const Entry& measure : model.measures) {
            const std::size_t mark = measure.name.find('$');
            if (mark != std::string::npos &&
                std::ranges::contains(table.columns, measure.name.substr(0, mark), &ReportColumn::attribute) &&
                listed.insert(measure.name.substr(mark + 1)).second)
                table.names.push_back(measure.name.substr(mark + 1));
        }
        // Numbers go by their size, and before names.
        std::ranges::stable_sort(table.names, {}, [](const std::string& name) {
            return name.find_first_not_of("0123456789") == std::string::npos ? name.size() : std::string::npos;
        });
    }
    std::erase_if(tables, [](const ReportTable& table) { return table.names.empty(); });
    return tables;
}

std::string measure_name(std::string_view attribute, std::string_view subject) {
    return fmt::format("{}${}", attribute, subject);
}

} // namespace takt::gpss
