#pragma once

#include "engine/data/sheet.hpp"
#include "engine/model/model.hpp"
#include "engine/model/problem.hpp"

#include <memory>
#include <optional>

namespace takt {

inline constexpr std::size_t most_table_cells = 5'000'000;

/// Null if the model has none of this name.
const DataTable* find_table(const Model& model, std::string_view name);
DataTable* find_table(Model& model, std::string_view name);

/// A file's table, whose headers may be numbers. It is read again only when the file has changed. Throws InputError.
std::shared_ptr<const DataSheet> load_table_sheet(const std::filesystem::path& file, const Table& options);

/// The cells of one of a model's tables, its own or those of its file. The model must outlive it.
class TableContents {
public:
    /// Throws InputError.
    TableContents(const Model& model, const DataTable& table);

    const Model& model() const { return *model_; }
    const DataTable& table() const { return *table_; }
    const DataSheet& sheet() const { return *sheet_; }
    /// Its headers are keys too, so they name no units.
    bool is_matrix() const { return is_matrix_; }
    Place place_of(std::size_t row, const Column& column) const;
    /// In which the column's numbers are written, if they are times.
    std::optional<TimeUnit> unit_of(const Column& column) const;

private:
    const Model* model_;
    const DataTable* table_;
    std::shared_ptr<const DataSheet> sheet_;
    bool is_matrix_ = false;
};

/// What the cells of a column stand for. The contents must outlive it.
class ColumnValues {
public:
    /// Throws InputError if its numbers can be read in two ways.
    ColumnValues(const TableContents& contents, const Column& column);

    /// Empty if each filled cell is a number, or is made of numbers, parameters and draws. Otherwise the column holds
    /// texts, and this names the first cell that is no number.
    const std::string& not_numbers() const { return not_numbers_; }

    /// The cell, if it stands for a text.
    std::optional<std::string_view> text(std::size_t row) const;
    /// In the model's unit, if the cell is one number.
    std::optional<double> number(std::size_t row) const;
    /// What it stands for, in the model's terms. Empty for an empty cell.
    std::string value(std::size_t row) const;
    /// The same in a column that may hold any expression.
    std::string expression(std::size_t row) const;

private:
    const TableContents& contents_;
    const Column& column_;
    std::vector<double> numbers_;
    std::string not_numbers_;
};

/// Whether it is such as `4-6`, `10/20` or `2027-03-01`, which nobody means as a calculation.
bool is_range_or_date(std::string_view cell);

} // namespace takt
