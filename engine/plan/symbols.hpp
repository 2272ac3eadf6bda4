#pragma once

#include "engine/data/arrivals.hpp"
#include "engine/data/catalogue.hpp"
#include "engine/model/model.hpp"
#include "engine/model/problem.hpp"
#include "engine/plan/lookups.hpp"

#include <unordered_map>

namespace takt::inline core {

/// Everything that a model names, and the scope of its expressions.
class Symbols : public Scope {
public:
    enum class Sort { block, record, resource, parameter, variable, schedule, attribute };

    struct Meaning {
        Sort sort;
        Index index;
    };

    /// Adds what is wrong with the model's names and parameters to `problems`. The model must outlive it.
    Symbols(const Model& model, std::vector<Problem>& problems);
    virtual ~Symbols() = default;

    /// Lets expressions read the columns of a data file.
    void add_columns(const std::shared_ptr<const Arrivals>& file);

    std::optional<Meaning> find(const std::string& name) const;
    /// Throws an ExpressionError that offers the nearest name of that sort.
    Index index_of(const std::string& name, Sort sort) const;
    std::optional<Index> find_text(const std::string& text) const;

    /// By slot. A column of a file is among them once an expression has read it.
    const std::vector<std::string>& attributes() const { return attributes_; }
    /// Types are the first texts.
    const std::vector<std::string>& texts() const { return *texts_; }
    Index sequences() const { return sequences_; }
    const Catalogue& catalogue() const { return catalogue_; }
    /// To be called once all texts are known.
    void complete_tables();

    Term name(const Syntax& name) override;
    Index text(const std::string& text) override;
    Index new_sequence() override { return sequences_++; }
    std::shared_ptr<const std::vector<double>> sample(const std::string& file, const std::string& column) override;
    void calculates_with(Reading reading) override;
    std::vector<std::string_view> table_names() const override;
    std::shared_ptr<const LookupTable> table(const std::string& name, const Term& header) override;

    /// It is a constant while the fields of a step are compiled.
    std::optional<double> step_number;

private:
    void declare(const std::string& name, Sort sort, std::size_t index, const Place& place,
                 std::vector<Problem>& problems);
    void declare_attribute(const std::string& name, const Place& place, std::vector<Problem>& problems);
    void declare_targets(const Table& set, Place place, std::vector<Problem>& problems);
    void work_out_parameters(std::vector<Problem>& problems);
    Term member(const Syntax& name) const;
    const Arrivals::Attribute* column(std::string_view name) const;
    std::string suggestion(const std::string& name, std::optional<Sort> sort) const;

    const Model& model_;
    Catalogue catalogue_;
    std::map<std::string, LookupBuilder> lookups_;
    std::unordered_map<std::string, Meaning> meanings_;
    std::vector<double> parameters_;
    std::vector<std::string> attributes_;
    std::shared_ptr<std::vector<std::string>> texts_ = std::make_shared<std::vector<std::string>>();
    std::unordered_map<std::string, Index> text_indices_;
    std::vector<std::shared_ptr<const Arrivals>> files_;
    Index sequences_ = 0;
    /// Each suggestion looks at every name, so only the first few errors get one.
    mutable int suggestions_left_ = 50;
};

} // namespace takt::inline core
