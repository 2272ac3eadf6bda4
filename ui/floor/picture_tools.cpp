#include "ui/floor/picture_tools.hpp"

#include "engine/data/cells.hpp"
#include "engine/edit/floor_plan.hpp"
#include "engine/import/paths.hpp"
#include "engine/model/limits.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/style/text.hpp"
#include "ui/window/notice_bar.hpp"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace takt::ui {

PictureTools::PictureTools(FloorView& view, NoticeBar& notices) : QObject(&view), view_(view), notices_(notices) {
    connect(&view, &FloorView::picture_dropped, this, &PictureTools::take);
    connect(&view, &FloorView::scale_measured, this, &PictureTools::ask_for_scale, Qt::QueuedConnection);
    connect(&view.document(), &Document::changed, this, &PictureTools::tell_of_fault);
    view.installEventFilter(this);
}

bool PictureTools::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Show)
        tell_of_fault();
    return false;
}

void PictureTools::tell_of_fault() {
    if (!view_.isVisible() || std::exchange(told_, view_.backdrop().fault()) == view_.backdrop().fault())
        return;
    if (told_.isEmpty())
        return notices_.dismiss();
    const auto remove = [this] {
        view_.document().edit("Remove picture", [](Model& model) { model.floor.image.clear(); });
    };
    notices_.ask(told_ + " The model runs without it.",
                 {{"Find it…", [this] { ask_for_picture(); }}, {"Remove it", remove}, {"Not now", [] {}}});
}

void PictureTools::ask_for_picture() {
    auto* chooser =
        new QFileDialog(&view_, "Choose a picture of the hall", qt(view_.document().model().folder.string()),
                        "Pictures (*.png *.jpg *.jpeg *.svg)");
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setFileMode(QFileDialog::ExistingFile);
    connect(chooser, &QDialog::accepted, this, [this, chooser] { take(chooser->selectedFiles().value(0)); });
    chooser->open();
}

void PictureTools::take(const QString& path) {
    if (const Backdrop picture(path); !picture.fault().isEmpty())
        return Q_EMIT view_.refused(picture.fault());
    Document& document = view_.document();
    // A picture that is found again has its scale already.
    const bool was_lost = !view_.backdrop().fault().isEmpty() && document.model().floor.width > 0;
    document.edit("Choose picture", [&](Model& model) {
        model.floor.image = path_from(model.folder, path.toStdString());
        if (model.floor.width == 0)
            model.floor.width = std::max(Backdrop::usual_width, std::ceil(view_.scene().bounds().right()));
    });
    view_.fit();
    if (was_lost)
        return;
    places_before_ = document.model().floor.places;
    view_.choose_tool(FloorTool::Sort::scale);
    view_.setFocus();
}

void PictureTools::ask_for_scale(double measured) {
    const Floor& floor = view_.document().model().floor;
    const double width = view_.backdrop().area(floor).width();
    auto* dialog = new QDialog(&view_);
    dialog->setObjectName("scale");
    dialog->setWindowTitle("Set the scale");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* distance = new LineField;
    distance->setAccessibleName("The distance in metres");
    distance->set_suffix("m");
    auto* along = new QCheckBox("Blocks and paths keep their places on the picture");
    along->setChecked(floor.places != places_before_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    set_look(*buttons->button(QDialogButtonBox::Ok), "primary");
    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(10);
    for (QWidget* widget :
         QWidgetList{plain_label("How far apart are the two points?", "title"), distance, along, buttons})
        column->addWidget(widget);
    along->setVisible(!floor.places.empty());

    // 0 for what makes no sense.
    const auto factor = [=, this] {
        const double typed =
            parse_number(distance->text().remove('m').trimmed().toStdString(), '.').value_or(0) / measured;
        const double reach = whole_floor(view_.scene(), {0, 0, width, width}).united({0, 0, 1, 1}).width();
        return typed * width >= 0.1 && typed * reach <= limits::floor_metres / 100.0 ? typed : 0;
    };
    const auto check = [=] { buttons->button(QDialogButtonBox::Ok)->setEnabled(factor() > 0); };
    check();
    connect(distance, &QLineEdit::textChanged, dialog, check);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [=, this] {
        view_.document().edit("Set the scale", [&](Model& model) {
            model.floor.width = std::round(width * factor() * 1000) / 1000;
            if (along->isChecked())
                scale_drawing(model.floor, factor());
        });
        view_.fit();
    });
    dialog->open();
}

} // namespace takt::ui
