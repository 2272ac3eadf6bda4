#pragma once

#include "engine/expression/syntax.hpp"
#include "engine/expression/term.hpp"

namespace takt::inline core {

/// What names mean where an expression stands. Its functions throw ExpressionError.
class Scope {
public:
    virtual Term name(const Syntax& name) = 0;
    virtual Index text(const std::string& text) = 0;
    virtual Index new_sequence() = 0;
    virtual std::shared_ptr<const std::vector<double>> sample(const std::string& file, const std::string& column) = 0;
    /// Hears of each reading that must give a number.
    virtual void calculates_with(Reading reading) = 0;
    virtual std::vector<std::string_view> table_names() const { return {}; }
    /// One of those, in which the columns that `header` may name can be read.
    virtual std::shared_ptr<const LookupTable> table(const std::string& /*name*/, const Term& /*header*/) { return {}; }

protected:
    ~Scope() = default;
};

enum class Wanted { anything, number, duration, text };

/// Resolves names, checks what can be checked and works out what is constant. Throws ExpressionError.
Term bind(const Syntax& syntax, Scope& scope, TimeUnit unit, Wanted wanted);

} // namespace takt::inline core
