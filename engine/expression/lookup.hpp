#pragma once

#include "engine/expression/term.hpp"

#include <string>
#include <unordered_map>

namespace takt::inline core {

/// A table as expressions read it. Finding a cell takes the same time however large it is.
struct LookupTable {
    /// Numbers the rows, or the columns, by their keys.
    struct Keys {
        /// `none` if there is no such key.
        Index find(double key) const;

        /// For each of the model's texts.
        std::vector<Index> by_text;
        std::unordered_map<double, Index> by_number;
    };

    /// Both lists are empty in a column that no expression can read.
    struct Cells {
        /// By row: a number, a text, or `unset`.
        std::vector<double> values;
        /// By row, for the cells that are drawn at each reading: the place in `drawn`, or `none`. Empty without any.
        std::vector<Index> draws;
        std::vector<Term> drawn;
        /// In a column of texts, the error of calculating with it.
        std::string not_numbers;
    };

    /// Neither is given if the table has no such cell, or it is empty.
    struct Cell {
        double value = unset;
        const Term* drawn = nullptr;
    };

    /// Throws ExpressionError if the cell is in a column of texts and a number is needed.
    Cell find(double key, double header, bool needs_number) const;
    /// Throws the ExpressionError that says why `find` gives nothing.
    [[noreturn]] void refuse(double key, double header) const;
    /// The columns that a lookup with this second argument may read.
    std::span<const Cells> columns_for(const Term& header) const;

    std::string name;
    std::shared_ptr<const std::vector<std::string>> texts;
    Keys rows;
    Keys headers;
    std::vector<Cells> columns;
};

} // namespace takt::inline core
