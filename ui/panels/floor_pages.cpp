#include "ui/panels/floor_pages.hpp"

#include "engine/data/cells.hpp"
#include "engine/edit/floor_plan.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/model/limits.hpp"
#include "engine/study/wording.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>

#include <fmt/format.h>

namespace takt::ui {
namespace {

constexpr double least_size = 0.1;

struct FloorNumber {
    const char* name;
    const char* unit;
    double least;
    std::function<double(const Model&)> get;
    std::function<void(Model&, double)> set;
};

/// Side by side in one row, which it returns.
QWidget* add_numbers(Form& form, const QString& label, const QString& help, const std::vector<FloorNumber>& numbers) {
    auto* box = new QWidget;
    (new QHBoxLayout(box))->setContentsMargins({});
    for (const FloorNumber& number : numbers) {
        const auto set = [number](Model& model, const std::string& text) {
            const std::optional<double> value = parse_number(text, '.');
            if (!value || *value < number.least || *value > limits::floor_metres)
                throw InputError(fmt::format("Write a number from {} to {}.", number.least, limits::floor_metres));
            number.set(model, *value);
        };
        LineField* line = bound_line(form, "Change " + label.toLower(),
                                     {[number](const Model& model) { return fmt::to_string(number.get(model)); }, set});
        line->setObjectName(number.name);
        line->setAccessibleName(sentence(number.name));
        line->set_suffix(number.unit);
        box->layout()->addWidget(line);
    }
    form.add_row(label.toLower().toStdString(), label, help, box);
    return box->parentWidget();
}

Form* form_of_the_floor(Document& document, const FieldHooks& hooks) {
    return new Form(document, hooks, [] { return Place{Place::Part::floor}; });
}

} // namespace

void add_footprint(Form& form, const std::function<std::string(const Model&)>& place) {
    const auto coordinate = [place](const char* name, double Position::* axis) {
        const auto get = [=](const Model& model) {
            const auto found = model.floor.places.find(place(model));
            return found == model.floor.places.end() ? 0 : found->second.*axis;
        };
        return FloorNumber{name, "m", -limits::floor_metres, get, [=](Model& model, double value) {
                               Position by;
                               by.*axis = value - get(model);
                               move_on_floor(model, {place(model)}, by);
                           }};
    };
    const auto measure = [place](const char* name, const char* unit, double least, double Footprint::* member) {
        return FloorNumber{name, unit, least,
                           [=](const Model& model) { return footprint_of(model.floor, place(model)).*member; },
                           [=](Model& model, double value) { model.floor.footprints[place(model)].*member = value; }};
    };
    const QWidgetList rows{
        add_numbers(form, "Position", "Of its middle, from the left and from the top.",
                    {coordinate("from the left", &Position::x), coordinate("from the top", &Position::y)}),
        add_numbers(form, "Size and turn", "How it is drawn. This changes no result.",
                    {measure("width", "m", least_size, &Footprint::width),
                     measure("depth", "m", least_size, &Footprint::depth),
                     measure("turn", "°", -360, &Footprint::turn)})};
    form.follow([&form, rows, place] {
        for (QWidget* row : rows)
            row->setVisible(form.model().floor.places.contains(place(form.model())));
    });
}

Form* floor_page(Document& document, const FieldHooks& hooks) {
    Form* form = form_of_the_floor(document, hooks);
    form->add_heading(icon("floor", Role::muted), plain_label("Floor", "title"), "Where things happen, to scale");
    add_line(*form, {"image", "Picture", FieldType::file, "", "", "A PNG, JPEG or SVG file. Drop one on the floor."},
             bind_text([](auto& model) -> auto& { return model.floor.image; }));
    QWidget* width =
        add_numbers(*form, "Width of the picture", "Set the scale finds it from a distance that you know.",
                    {{"width of the picture", "m", least_size, [](const Model& model) { return model.floor.width; },
                      [](Model& model, double metres) { model.floor.width = metres; }}});
    const Binding distances = bind_text([](auto& model) -> auto& { return model.floor.distances; });
    const Form::Row row = add_choice(*form,
                                     {"distances", "Distances", FieldType::choice, "", "",
                                      "A table has a row and a column for each place, in metres from row to column."},
                                     distances);
    form->follow([form, width, box = static_cast<QComboBox*>(row.editor)] {
        const Model& model = form->model();
        width->setVisible(!model.floor.image.empty());
        box->clear();
        box->addItem(model.floor.paths.empty() ? "In straight lines" : "Along the paths", QString(""));
        for (const DataTable& table : model.tables)
            box->addItem("From the table " + qt(table.name), qt(table.name));
        box->setCurrentIndex(box->findData(qt(model.floor.distances)));
    });
    form->add_hint("Once there is a path, vehicles and people keep to the paths. They pass through each other.");
    return form;
}

Form* point_page(Document& document, const FieldHooks& hooks, const std::string& point) {
    Form* form = form_of_the_floor(document, hooks);
    const auto own_name = [point](const Model&) { return point; };
    LineField* name = bound_line(
        *form, "Rename", {own_name, [point](Model& model, const std::string& to) { rename(model, point, to); }});
    name->setProperty("look", "title");
    name->setObjectName("name");
    name->setAccessibleName("Name");
    form->add_heading(icon("point", Role::muted), name, "Point on the floor");
    add_footprint(*form, own_name);
    form->add_hint("It can be the home of a resource, the place for its breaks, or where a block stands.");
    return form;
}

Form* paths_page(Document& document, const FieldHooks& hooks) {
    Form* form = form_of_the_floor(document, hooks);
    const std::set<int> paths = document.selection().paths;
    const FloorPath& first = document.model().floor.paths[*paths.begin()];
    form->add_heading(icon("path", Role::muted),
                      plain_label(paths.size() == 1 ? "Path" : qt(counted(std::ssize(paths), "path")), "title"),
                      paths.size() == 1 ? qt(first.from + " → " + first.to) : "A change goes to all of them.");
    const auto change = [paths](Model& model, const std::string& choice) {
        for (const int number : paths) {
            FloorPath& path = model.floor.paths[number];
            path.one_way = choice != "both";
            if (choice == "back")
                std::swap(path.from, path.to);
        }
    };
    add_choice(
        *form,
        {"one_way",
         "Direction",
         FieldType::choice,
         "",
         "",
         "",
         "",
         {{"both", "Both ways"}, {"forth", "One way"}, {"back", "One way, turned round"}}},
        {[paths](const Model& model) { return model.floor.paths[*paths.begin()].one_way ? "forth" : "both"; }, change});
    QLabel* length = form->add_hint({});
    form->follow([form, length, paths] {
        const Floor& floor = form->model().floor;
        Places places = all_places(floor);
        double metres = 0;
        for (const int number : paths)
            metres += metres_between(places[floor.paths[number].from], places[floor.paths[number].to]);
        length->setText(qt(with_decimals(metres, 1)) + " m long");
    });
    return form;
}

} // namespace takt::ui
