#pragma once

#include "ui/panels/grid/grid_source.hpp"

#include <QScrollArea>

namespace takt::ui {

/// Edits what is selected on the canvas, and with nothing selected one part of the model as a whole.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

    FieldHooks& hooks() { return hooks_; }
    /// Clears the selection, and turns to the run settings or to a table such as the parameters.
    void show_part(Place::Part part);
    /// Puts the cursor in a field of the page that is showing.
    void focus(const Place& place);
    void focus_first();

Q_SIGNALS:
    /// `Part::block` while the page is of something on the canvas.
    void part_shown(takt::Place::Part part);
    /// The type whose route is being edited, or an empty name.
    void route_shown(const std::string& type);
    void grid_shown(const takt::ui::GridSubject& subject);
    void refused(const QString& reason);

private:
    /// Keeps the page if it is still about the same thing, so that the cursor stays where it is.
    void turn();
    void scroll_to(QWidget* widget);

    Document& document_;
    FieldHooks hooks_;
    Place::Part part_ = Place::Part::run;
    QString subject_;
    /// How many components deep the document was when it last changed.
    std::size_t depth_ = 0;
    Form* form_ = nullptr;
};

} // namespace takt::ui
