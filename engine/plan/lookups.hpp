#pragma once

#include "engine/data/table_contents.hpp"
#include "engine/expression/bind.hpp"
#include "engine/expression/lookup.hpp"

namespace takt::inline core {

/// Makes one of the model's tables ready to be looked up, as far as expressions need it. It throws ExpressionError.
class LookupBuilder {
public:
    /// `texts` are the model's, which grow as it is compiled.
    LookupBuilder(TableContents contents, std::shared_ptr<const std::vector<std::string>> texts);

    /// With the columns that a lookup with this second argument may read.
    std::shared_ptr<const LookupTable> table_for(const Term& header, Scope& scope);
    /// Finds the row and the column of each text that has been added since the last call.
    void learn_texts();

private:
    using Numbers = std::unordered_map<std::string, Index>;

    LookupTable::Cells cells_of(const Column& column, Scope& scope) const;

    TableContents contents_;
    std::shared_ptr<LookupTable> table_ = std::make_shared<LookupTable>();
    /// By folded text.
    Numbers rows_;
    Numbers headers_;
};

} // namespace takt::inline core
