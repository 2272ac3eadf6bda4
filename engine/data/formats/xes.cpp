#include "engine/data/formats/xes.hpp"

#include "engine/data/formats/bytes.hpp"
#include "engine/data/formats/table_finder.hpp"
#include "engine/data/formats/xml.hpp"
#include "engine/data/text.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <map>

namespace takt {
namespace {

class XesListener : public XmlListener {
public:
    explicit XesListener(const std::string& source) : sheet_{.source = source} {}

    void start(const XmlTag& tag) override {
        if (tag.depth == 1 && tag.name != "log")
            refuse_unknown_kind(sheet_.source);
        if (tag.depth == 2) {
            in_trace_ = tag.name == "trace";
            trace_ = {{"case:concept:name", fmt::format("trace {}", traces_ += in_trace_ ? 1 : 0)}};
            first_row_ = sheet_.rows();
        } else if (tag.depth == 3 && in_trace_) {
            in_event_ = tag.name == "event";
            if (in_event_)
                sheet_.lines.push_back(tag.line);
            else if (!tag["value"].empty())
                trace_[fmt::format("case:{}", tag["key"])] = trimmed(tag["value"]);
            check_table_size(sheet_.source, sheet_.rows(), std::max(sheet_.columns.size(), trace_.size()));
        } else if (tag.depth == 4 && in_trace_ && in_event_) {
            put(tag["key"], sheet_.rows() - 1, trimmed(tag["value"]));
        }
    }

    /// The attributes of a trace may follow its events.
    void end(std::string_view /*name*/, int depth) override {
        if (depth == 2 && in_trace_)
            for (const auto& [key, value] : trace_)
                for (std::size_t row = first_row_; row < sheet_.rows(); ++row)
                    put(key, row, value);
    }

    DataSheet finish() {
        if (sheet_.rows() == 0)
            throw InputError(sheet_.source + " has no events.");
        for (Column& column : sheet_.columns)
            column.pad(sheet_.rows());
        return std::move(sheet_);
    }

private:
    void put(std::string_view key, std::size_t row, std::string_view value) {
        auto found = numbers_.find(key);
        if (found == numbers_.end()) {
            check_table_size(sheet_.source, sheet_.rows(), sheet_.columns.size() + 1);
            found = numbers_.emplace(key, sheet_.columns.size()).first;
            sheet_.columns.emplace_back(key);
        }
        bytes_ += value.size();
        if (bytes_ > largest_data_file)
            refuse_unpacked_size(sheet_.source);
        if (Column& column = sheet_.columns[found->second]; column.size() <= row) {
            column.pad(row);
            column.add(value);
        }
    }

    DataSheet sheet_;
    std::map<std::string, std::size_t, std::less<>> numbers_;
    std::map<std::string, std::string> trace_;
    std::size_t traces_ = 0;
    std::size_t first_row_ = 0;
    std::size_t bytes_ = 0;
    bool in_trace_ = false;
    bool in_event_ = false;
};

} // namespace

DataSheet parse_xes(std::string_view document, const std::string& source) {
    XesListener listener(source);
    read_xml(document, source, listener);
    return listener.finish();
}

} // namespace takt
