#include "engine/data/table_contents.hpp"
#include "engine/edit/data_tables.hpp"
#include "ui/panels/grid/grid_source.hpp"
#include "ui/style/text.hpp"

#include <ranges>

namespace takt::ui {
namespace {

std::string fresh_header(const DataTable& table) {
    return fresh_name(std::ranges::to<Names>(table.columns), "value");
}

class TableSource : public GridSource {
public:
    explicit TableSource(std::string name) : name_(std::move(name)) {}

    GridContents read(const Model& model) const override {
        GridContents contents{.title = qt(name_), .has_own_headers = true};
        const DataTable* table = find_table(model, name_);
        if (table && table->file.empty())
            read_own(*table, contents);
        else if (table)
            read_linked(model, *table, contents);
        return contents;
    }

    std::vector<GridCommand> commands() const override {
        const auto command = [this](const char* text, void (*change)(DataTable&, const QRect&)) {
            return GridCommand{text, [this, change](Model& model, const QRect& cells) {
                                   change(*find_table(model, name_), cells);
                                   return cells.top();
                               }};
        };
        return {command("Insert row", insert_row), command("Remove rows", remove_rows),
                command("Add column", add_column), command("Remove columns", remove_columns)};
    }

    void write(Model& model, QPoint corner, const Rows& cells) const override {
        DataTable& table = *find_table(model, name_);
        table.rows.resize(std::max(table.rows.size(), corner.y() + cells.size()));
        for (const auto& [n, given] : std::views::enumerate(cells)) {
            while (table.columns.size() < corner.x() + given.size())
                table.columns.push_back(fresh_header(table));
            Cells& row = table.rows[corner.y() + n];
            row.resize(table.columns.size());
            std::ranges::copy(given, row.begin() + corner.x());
        }
    }

    void replace(Model& model, const Rows& cells) const override {
        DataTable& table = *find_table(model, name_);
        table.columns = cells.front();
        table.rows.clear();
        write(model, {}, {cells.begin() + 1, cells.end()});
    }

    void rename(Model& model, int column, const std::string& to) const override {
        rename_column(model, name_, column, to);
    }

    std::vector<std::optional<QPoint>> cells_of(const Model& model, const std::vector<Place>& places) const override {
        const std::vector<TableColumn> columns = read(model).columns;
        std::vector<std::optional<QPoint>> cells;
        for (const Place& place : places) {
            const auto column = std::ranges::find(columns, qt(place.entry), &TableColumn::heading);
            const bool is_here =
                place.part == Place::Part::table && place.name == name_ && place.index >= 0 && column != columns.end();
            cells.push_back(is_here ? std::optional(QPoint(static_cast<int>(column - columns.begin()), place.index))
                                    : std::nullopt);
        }
        return cells;
    }

private:
    static void read_own(const DataTable& table, GridContents& contents) {
        contents.hint = "Type, or paste from a spreadsheet. Double-click a header to change it.";
        for (const std::string& header : table.columns)
            contents.columns.push_back({qt(header)});
        contents.rows = table.rows;
        for (Cells& row : contents.rows) {
            row.resize(table.columns.size());
            contents.labels << QString::number(contents.labels.size() + 1);
        }
    }

    static void read_linked(const Model& model, const DataTable& table, GridContents& contents) {
        contents.is_read_only = true;
        try {
            const TableContents linked(model, table);
            const DataSheet& sheet = linked.sheet();
            contents.hint = "It follows " + qt(sheet.source) + ". Change it there.";
            contents.rows.resize(sheet.rows());
            for (const Column& column : sheet.columns) {
                contents.columns.push_back({qt(column.header)});
                for (std::size_t row = 0; row < sheet.rows(); ++row)
                    contents.rows[row].emplace_back(column[row]);
            }
            for (const std::uint32_t line : sheet.lines)
                contents.labels << QString::number(line);
        } catch (const InputError& error) {
            contents.hint = sentence(error.what());
        }
    }

    static void erase_between(auto& list, int first, int last) {
        const auto size = static_cast<int>(list.size());
        list.erase(list.begin() + std::min(first, size), list.begin() + std::min(last + 1, size));
    }

    static void insert_row(DataTable& table, const QRect& cells) {
        table.rows.emplace(table.rows.begin() + std::min<std::ptrdiff_t>(cells.top(), std::ssize(table.rows)),
                           table.columns.size());
    }
    static void remove_rows(DataTable& table, const QRect& cells) {
        erase_between(table.rows, cells.top(), cells.bottom());
    }
    static void add_column(DataTable& table, const QRect&) { table.columns.push_back(fresh_header(table)); }
    static void remove_columns(DataTable& table, const QRect& cells) {
        if (cells.width() >= std::ssize(table.columns))
            throw InputError("A table keeps at least one column.");
        erase_between(table.columns, cells.left(), cells.right());
        for (Cells& row : table.rows)
            erase_between(row, cells.left(), cells.right());
    }

    std::string name_;
};

} // namespace

std::unique_ptr<GridSource> table_source(const std::string& table) {
    return std::make_unique<TableSource>(table);
}

} // namespace takt::ui
