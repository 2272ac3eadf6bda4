#include "engine/import/gpss/translator.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/import/gpss/curves.hpp"
#include "engine/import/gpss/library.hpp"
#include "engine/import/gpss/refusal.hpp"
#include "engine/import/gpss/report.hpp"
#include "engine/model/limits.hpp"

#include <algorithm>
#include <cmath>

namespace takt::gpss {
namespace {

using Form = Operand::Form;

/// As in GPSS World.
constexpr double first_unstated_value = 10'000;

Formula changing(std::string text, bool is_whole = true) {
    Formula formula(std::move(text));
    formula.reads_state = true;
    formula.is_whole = is_whole;
    return formula;
}

/// GPSS/H says after a comma what the name of an EQU is for.
Operand expression_of(const Statement& definition) {
    return at_line(definition.line, [&] { return parse_definition(parts_of(definition['A'], ',').front()); });
}

} // namespace

Translator::Translator(const Program& program, Naming& names) : program_(program), names_(names) {
    for (const Statement& block : program.blocks)
        at_line(block.line, [&] { survey(block); });
}

void Translator::survey(const Statement& block) {
    static const std::map<std::string_view, Class> classes{{"SEIZE", Class::facility},    {"PREEMPT", Class::facility},
                                                           {"ENTER", Class::storage},     {"QUEUE", Class::queue},
                                                           {"LINK", Class::chain},        {"TABULATE", Class::table},
                                                           {"LOGIC", Class::logic_switch}};
    has_marks_ |= block.operation == "MARK" && block['A'].empty();
    if (const auto found = classes.find(block.operation); found != classes.end()) {
        const Operand address = parse_address(found->second, block['A']);
        mentioned_.insert({found->second, address.form == Form::name     ? address.word
                                          : address.form == Form::number ? number_text(address.number)
                                                                         : ""});
    }
}

std::optional<Class> Translator::class_read_by(std::string_view attribute) {
    using enum Class;
    static const std::map<std::string_view, Class> by_start{
        {"BV", variable},  {"C", chain}, {"F", facility},  {"FN", function}, {"L", logic_switch},
        {"MP", parameter}, {"N", label}, {"P", parameter}, {"Q", queue},     {"R", storage},
        {"S", storage},    {"T", table}, {"V", variable},  {"W", label},     {"X", savevalue}};
    if (attribute == "RN" || attribute == "FRN")
        return std::nullopt;
    const auto found = by_start.find(by_start.contains(attribute) ? attribute : attribute.substr(0, 1));
    return found == by_start.end() ? std::nullopt : std::optional(found->second);
}

Operand Translator::parse_address(Class of_class, std::string_view operand) const {
    Operand address = parse_operand(operand);
    if (address.form != Form::attribute || !std::ranges::all_of(operand, is_name_character))
        return address;
    const std::string word(operand);
    const bool is_defined =
        of_class == Class::label ? program_.labels.contains(word) : program_.definition({of_class, word}) != nullptr;
    const bool holds_number = std::ranges::contains(std::array{"P", "X", "FN", "V", "PR"}, address.word);
    if (is_defined || !holds_number)
        return {.form = Form::name, .word = word};
    return address;
}

Subject Translator::subject(Class of_class, std::string_view operand, const Known& known) {
    return subject(of_class, parse_address(of_class, operand), known);
}

Subject Translator::subject(Class of_class, const Operand& operand, const Known& known) {
    if (operand.form == Form::name && !program_.definition({Class::symbol, operand.word}))
        return {of_class, operand.word};
    // A name that only numbers a subject is no parameter of the model.
    const Statement* equation =
        operand.form == Form::name ? program_.definition({Class::symbol, operand.word}) : nullptr;
    const auto number = formula(equation ? expression_of(*equation) : operand, known).value();
    if (!number)
        refuse("which {} this names cannot be told before the run. A parameter can name one if it is given a number, "
               "one of a few values of a FUNCTION, or the result of a SELECT.",
               noun_for(of_class));
    return numbered(of_class, *number);
}

Subject Translator::numbered(Class of_class, double number) const {
    if (number < 1 || number > 1e9 || number != std::trunc(number))
        refuse("there can be no {} {}", noun_for(of_class), number_text(number));
    if (const auto unstated = symbols_.find(number); unstated != symbols_.end())
        return {of_class, unstated->second};
    // The name that EQU gives to the number counts if it is used for such a subject.
    for (const auto& [symbol, definition] : program_.definitions) {
        const Subject named{of_class, symbol.name};
        if (symbol.of_class == Class::symbol && parts_of(definition['A'], ',').front() == number_text(number) &&
            (mentioned_.contains(named) || (of_class != Class::symbol && program_.definition(named))))
            return named;
    }
    return {of_class, number_text(number)};
}

Formula Translator::formula(std::string_view operand, const Known& known) {
    return formula(parse_operand(operand), known);
}

Formula Translator::measure(std::string_view operand) {
    reads_report_ = true;
    Formula result = formula(operand);
    reads_report_ = false;
    return result;
}

bool Translator::is_of_report(std::string_view attribute) {
    return std::ranges::contains(std::array{"FR", "FT", "SA", "SR", "ST", "QA", "QM", "QT", "QX", "TB", "TC", "TD"},
                                 attribute);
}

double Translator::constant(std::string_view operand, const Known& known) {
    const auto value = formula(operand, known).value();
    if (!value)
        refuse("{} must be a fixed number here", operand);
    return *value;
}

Formula Translator::formula(const Operand& operand, const Known& known) {
    if (++depth_ > limits::gpss_terms || work_ > limits::gpss_work)
        refuse("with its variables and functions written out, the program is too large");
    Formula result;
    if (operand.form == Form::number) {
        result = operand.number;
    } else if (operand.form == Form::name) {
        result = named(operand.word);
    } else if (operand.form == Form::attribute && operand.arguments.empty()) {
        result = of_entity(operand.word);
    } else if (operand.is_attribute("RN")) {
        result = drawn_whole(0, 999);
    } else if (operand.is_attribute("FRN")) {
        result = drawn("uniform", {0, 1});
    } else if (operand.form == Form::attribute) {
        const auto of_class = class_read_by(operand.word);
        if (!of_class)
            refuse("the attribute {} cannot be translated", operand.word);
        result = attribute(operand.word, subject(*of_class, operand.arguments[0], known), known);
    } else {
        std::vector<Formula> arguments;
        arguments.reserve(operand.arguments.size());
        for (const Operand& argument : operand.arguments)
            arguments.push_back(formula(argument, known));
        const bool is_operator = !is_name_character(operand.word[0]) || operand.word == "and" || operand.word == "or";
        result = is_operator
                     ? combine(arguments[0], divides_whole_ && operand.word == "/" ? "\\" : operand.word, arguments[1])
                     : library_call(operand.word, arguments);
    }
    --depth_;
    work_ += 100 + std::ssize(result.text) + std::ssize(result.values);
    return result;
}

Formula Translator::named(const std::string& name) {
    if (const Subject symbol{Class::symbol, name}; program_.definition(symbol))
        return defined(symbol, {});
    if (const auto label = program_.labels.find(name); label != program_.labels.end())
        return static_cast<double>(label->second + 1);
    const bool may_address = reads_points_ && std::ranges::contains(mentioned_, "", &Subject::name);
    if (!may_address && !std::ranges::contains(mentioned_, name, &Subject::name) &&
        !program_.definitions.contains({Class::storage, name}))
        refuse("the name {} has no value", names_.spelling(name));
    for (const auto& [number, other] : symbols_)
        if (other == name)
            return number;
    return symbols_.emplace(first_unstated_value + static_cast<double>(symbols_.size()), name).first->first;
}

Formula Translator::of_entity(const std::string& attribute) {
    if (reads_report_ && (attribute == "AC1" || attribute == "C1"))
        return Formula(attribute == "C1" ? "counted_time" : "end_time");
    if (attribute == "PR")
        return Formula("priority");
    if (attribute == "XN1" || attribute == "XID1" || attribute == "A1")
        return Formula(attribute == "A1" ? "family" : "id");
    if (attribute == "TG1" || (attribute == "C1" && !program_.warmup.empty()))
        refuse("{} cannot be translated{}", attribute, attribute == "C1" ? " in a run with a RESET. AC1 can." : "");
    Formula time = changing("now", false);
    if (attribute == "M1")
        time = combine(time, "-", Formula(has_marks_ ? names_.attribute(mark_time) : "born"));
    time.may_be_negative = false;
    return time;
}

Formula Translator::state(const Subject& subject, const std::string& part, const std::string& first) {
    if (reads_report_ && closing.contains(subject))
        return closing.at(subject);
    // RESET starts the counts of entries again.
    const bool is_count = part.ends_with("entries");
    if (is_count && !reads_report_ && !program_.warmup.empty())
        refuse("entries cannot be counted during a run with a RESET");
    Formula variable = changing(names_.variable(subject, part, first), subject.of_class != Class::savevalue);
    variable.reads_variable = true;
    if (reads_report_)
        variable.text += is_count ? ".change" : ".final";
    return variable;
}

Formula Translator::level(const Subject& subject, Naming::Level level) {
    if (reads_report_)
        refuse("present contents cannot be saved in the same timer as means");
    if (subject.of_class == Class::storage)
        stated_capacity(subject);
    return changing(names_.stand_in(subject, level));
}

Formula Translator::attribute(std::string_view of_class, const Subject& subject, const Known& known) {
    if (const auto certain = known.find(subject); certain != known.end() && of_class != "MP")
        return certain->second;
    switch (subject.of_class) {
    case Class::parameter:
        if (of_class == "MP")
            return combine(changing("now", false), "-", Formula(names_.attribute(subject)));
        return Formula(names_.attribute(subject));
    case Class::savevalue: return state(subject);
    case Class::logic_switch: return of_class == "LS" ? state(subject) : combine(state(subject), "==", 0);
    case Class::function:
    case Class::variable: return defined(subject, known);
    case Class::label:
        if (!program_.labels.contains(subject.name))
            refuse("no block has the label {}", names_.spelling(subject.name));
        return state(subject, of_class == "N" ? "entries" : "inside");
    default: return of_equipment(of_class, subject);
    }
}

Formula Translator::of_equipment(std::string_view of_class, const Subject& subject) {
    using enum Naming::Level;
    const auto is = [&](std::initializer_list<std::string_view> some) { return std::ranges::contains(some, of_class); };
    const auto might_name_it = [&](const Subject& one) {
        return one == subject || (one.of_class == subject.of_class &&
                                  (one.name.empty() || program_.definition({Class::symbol, one.name})));
    };
    if (is({"Q"}) && std::ranges::none_of(mentioned_, might_name_it)) {
        never_joined.insert(subject);
        return 0;
    }
    if (reads_report_ && (is_of_report(of_class) || is({"FC", "SC", "QC", "QZ"})))
        return Formula(spelled(measure_name(of_class, subject.name)));
    if (is({"CH"}))
        return state(subject, "members");
    if (is({"F", "S", "Q", "R"}))
        return level(subject, is({"R"}) ? room : contents);
    if (is({"FNU", "SNF", "SF"}))
        return combine(level(subject, room), is({"SF"}) ? "==" : ">", 0);
    if (is({"SE", "SNE"}))
        return combine(level(subject, contents), is({"SE"}) ? "==" : ">", 0);
    if (!is({"FC", "SC", "QC", "QZ", "FV", "SV", "FNV", "SNV", "FI", "FNI"}))
        refuse("{} cannot be {}", of_class,
               is_of_report(of_class) ? "read during the run, but only by a SAVEVALUE in the timer that ends it"
                                      : "translated");
    if (of_class.ends_with('C') || is({"QZ"})) {

        counted.insert(subject);
        return state(subject, is({"QZ"}) ? "zero entries" : "entries");
    }
    counted.insert(subject);
    const Formula holds = of_class.ends_with('V') ? state(subject, "available", "1") : state(subject, "pre-empted");
    return of_class[1] == 'N' ? combine(holds, "==", 0) : holds;
}

Formula Translator::stated_capacity(const Subject& storage) {
    const Statement* definition = program_.definition(storage);
    if (!definition)
        refuse("no STORAGE statement defines {}", names_.spelling(storage.name));
    return at_line(definition->line, [&] {
        if (!open_.insert(storage).second || constant((*definition)['A']) < 1)
            refuse("a storage needs a capacity of at least 1");
        open_.erase(storage);
        return formula((*definition)['A']);
    });
}

std::string Translator::capacity(const Subject& subject) {
    if (subject.of_class == Class::facility)
        return "1";
    const Formula stated = stated_capacity(subject);
    return stated.reads_parameter ? stated.within(Binding::atom) : names_.parameter(subject, "capacity", stated.text);
}

Formula Translator::defined(const Subject& subject, const Known& known) {
    const Statement* definition = program_.definition(subject);
    if (!definition)
        refuse("there is no {} {}", noun_for(subject.of_class), names_.spelling(subject.name));
    if (!open_.insert(subject).second)
        refuse("{} is defined by itself", names_.spelling(subject.name));
    const std::string& operation = definition->operation;
    const bool divided_whole = std::exchange(divides_whole_, program_.is_gpss_h && operation == "VARIABLE");
    const bool read_points = std::exchange(reads_points_, false);
    Formula result = at_line(definition->line, [&] {
        if (operation == "FUNCTION")
            return function(*definition, known);
        Formula value = formula(expression_of(*definition), known);
        if (operation == "EQU" && !value.value())
            refuse("EQU needs a fixed number");
        if (operation == "BVARIABLE" && value.binding > Binding::comparison)
            return combine(value, "!=", 0);
        return divides_whole_ ? truncated(value) : value;
    });
    divides_whole_ = divided_whole;
    reads_points_ = read_points;
    open_.erase(subject);
    if (operation == "EQU") {
        result.text = names_.parameter(subject, {}, result.text);
        result.binding = Binding::atom;
        result.reads_parameter = true;
    }
    return result;
}

Formula Translator::function(const Statement& definition, const Known& known) {
    const char shape = definition['B'].front();
    if (!std::string_view("CDELM").contains(shape))
        refuse("a FUNCTION of the type {} cannot be translated", shape);
    Points points;
    for (std::size_t n = 0; n < definition.points.size(); n += 2) {
        // A list may leave out its x.
        const std::string& x = definition.points[n];
        Point point{x.empty() ? static_cast<double>(points.size() + 1) : constant(x)};
        if (!points.empty() && point.x < points.back().x)
            refuse("its x falls from {} to {}", points.back().x, point.x);
        const std::string& y = definition.points[n + 1];
        reads_points_ = shape != 'C';
        point.y = shape == 'E' || shape == 'M' ? formula(y, known) : formula(parse_address(Class::label, y), known);
        reads_points_ = false;
        points.push_back(std::move(point));
    }
    const Operand argument = parse_operand(definition['A']);
    if (argument.is_attribute("RN") || argument.is_attribute("FRN"))
        return shape == 'C' ? drawn_lines(points) : drawn_steps(points);
    return (shape == 'C' ? lines_of : steps_of)(formula(argument, known), points);
}

} // namespace takt::gpss
