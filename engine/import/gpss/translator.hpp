#pragma once

#include "engine/import/gpss/formula.hpp"
#include "engine/import/gpss/naming.hpp"
#include "engine/import/gpss/operand.hpp"

#include <set>

namespace takt::gpss {

/// The parameters and savevalues that are certain to have a value at some point of an entity's way.
using Known = std::map<Subject, double>;

/// Turns operands into expressions of Takt, and finds the subjects that they name. Everything throws Refusal.
class Translator {
public:
    Translator(const Program& program, Naming& names);

    Formula formula(const Operand& operand, const Known& known = {});
    Formula formula(std::string_view operand, const Known& known = {});
    /// The same for a measure, which reads the report and the savevalues of `closing`.
    Formula measure(std::string_view operand);
    /// For what must be the same throughout the run.
    double constant(std::string_view operand, const Known& known = {});
    /// The standard attribute of this class, such as `SNF`.
    Formula attribute(std::string_view of_class, const Subject& subject, const Known& known = {});
    /// Of a facility or storage, as a parameter if it is a storage's.
    std::string capacity(const Subject& subject);
    Formula stated_capacity(const Subject& storage);

    /// The one that an operand names, by itself or through what is known.
    Subject subject(Class of_class, const Operand& operand, const Known& known = {});
    Subject subject(Class of_class, std::string_view operand, const Known& known = {});
    Subject numbered(Class of_class, double number) const;
    /// The same as `parse_operand`, but `Q1` or `S2` in the place of a name is that name.
    Operand parse_address(Class of_class, std::string_view operand) const;
    /// Of the subject that an attribute such as `QC` is about.
    static std::optional<Class> class_read_by(std::string_view attribute);

    /// Whether the attribute is one of the means and maxima that only the report has.
    static bool is_of_report(std::string_view attribute);
    /// Whether M1 counts from a MARK.
    bool has_marks() const { return has_marks_; }

    /// Those of which more is read than blocks can tell, so that variables must keep count.
    std::set<Subject> counted;
    /// The savevalues that are only worked out as the run ends.
    std::map<Subject, Formula> closing;
    /// Queues that are read, though no block names them.
    std::set<Subject> never_joined;

private:
    Formula named(const std::string& name);
    Formula of_entity(const std::string& attribute);
    Formula of_equipment(std::string_view of_class, const Subject& subject);
    Formula defined(const Subject& subject, const Known& known);
    Formula function(const Statement& definition, const Known& known);
    Formula state(const Subject& subject, const std::string& part = {}, const std::string& first = "0");
    Formula level(const Subject& subject, Naming::Level level);
    void survey(const Statement& block);

    const Program& program_;
    Naming& names_;
    /// The numbers, from 10000 on, of names that have no EQU and are used as values.
    std::map<double, std::string> symbols_;
    /// The names that blocks give to subjects. An empty one stands for any.
    std::set<Subject> mentioned_;
    bool has_marks_ = false;
    bool reads_report_ = false;
    /// In the points of a function, a name may be that of a subject which no block mentions.
    bool reads_points_ = false;
    /// Whether a division keeps only its whole part.
    bool divides_whole_ = false;
    /// The definitions that are being written out.
    std::set<Subject> open_;
    int depth_ = 0;
    std::int64_t work_ = 0;
};

/// The attribute that holds the time of an entity's last MARK.
inline const Subject mark_time = helper("marked");

} // namespace takt::gpss
