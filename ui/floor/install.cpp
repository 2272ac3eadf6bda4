#include "ui/floor/install.hpp"

#include "engine/edit/floor_plan.hpp"
#include "ui/dialogs/image_file.hpp"
#include "ui/floor/floor_figures.hpp"
#include "ui/floor/floor_panel.hpp"
#include "ui/floor/floor_sheet.hpp"
#include "ui/floor/picture_tools.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/entity_card.hpp"
#include "ui/window/main_window.hpp"
#include "ui/window/model_files.hpp"
#include "ui/window/notice_bar.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {
namespace {

/// Stands in the middle of a floor on which nothing is drawn.
void add_invitation(FloorView& view, PictureTools& pictures) {
    constexpr int text_width = 420;
    auto* card = new QFrame;
    card->setObjectName("no floor");
    set_look(*card, "card");
    card->setAttribute(Qt::WA_NoMousePropagation);
    QLabel* text =
        plain_label("A floor says where things happen, to scale: how far vehicles drive, how far people walk, "
                    "and how long a belt is. Start from the diagram, or drop a picture of the hall here.",
                    "muted");
    text->setWordWrap(true);
    text->ensurePolished();
    text->setFixedSize(text_width, text->heightForWidth(text_width));
    auto* make = new QPushButton("Make one from the diagram");
    auto* choose = new QPushButton("Choose a picture…");
    make->setObjectName("first floor");
    set_look(*make, "primary");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(make);
    buttons->addWidget(choose);
    buttons->addStretch();
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(22, 18, 22, 20);
    column->setSpacing(10);
    column->addWidget(plain_label("This model has no floor yet", "title"));
    column->addWidget(text);
    column->addLayout(buttons);
    auto* centred = new QVBoxLayout(&view);
    centred->addStretch();
    centred->addWidget(card, 0, Qt::AlignHCenter);
    centred->addStretch();

    Document& document = view.document();
    QObject::connect(choose, &QPushButton::clicked, &pictures, &PictureTools::ask_for_picture);
    QObject::connect(make, &QPushButton::clicked, &view, [&view, &document] {
        view.attempt([&] { document.edit("Make a floor", draw_first_floor); });
        view.fit();
        view.setFocus();
    });
    const auto follow = [card, make, &view, &document] {
        card->setVisible(!is_drawn(document.model().floor) && view.tool() == FloorTool::Sort::select);
        make->setEnabled(!document.model().blocks.empty());
    };
    QObject::connect(&document, &Document::changed, card, follow);
    QObject::connect(&view, &FloorView::tool_changed, card, follow);
    follow();
}

void add_floor_export(MainWindow& window, FloorView& view) {
    QAction* action = window.add_action(MainWindow::Menu::file, "export floor", "Export the &floor…", {}, [&] {
        window.show_view(MainWindow::View::floor);
        const auto write = [&](const QString& path) {
            FloorMarks marks = view.marks();
            marks.selection = {};
            marks.live = marks.shows_points = false;
            if (marks.stale)
                marks.annotations.clear();
            export_floor(window.document().model(), marks, path);
        };
        if (const QString path =
                ask_to_write_image(&window, "the floor", window.files().suggested_path() + " floor", write);
            !path.isEmpty())
            window.show_message("Exported " + path);
    });
    action->setEnabled(false);
    QObject::connect(&window.document(), &Document::changed, action,
                     [action, &window] { action->setEnabled(is_drawn(window.document().whole().floor)); });
}

} // namespace

void install_floor(MainWindow& window) {
    WatchedRun& run = *window.findChild<WatchedRun*>();
    auto* view = new FloorView(run);
    auto* notices = new NoticeBar;
    auto* panel = new FloorPanel(*view);
    auto* pictures = new PictureTools(*view, *notices);
    notices->setObjectName("picture notice");
    window.set_floor(*view, *notices, *panel);
    new FloorFigures(*view, *window.findChild<LiveAnswers*>(), window.canvas());
    new EntityCard(run, *view, [view](const std::string&) { view->reveal_followed(); });
    add_invitation(*view, *pictures);
    add_floor_export(window, *view);

    Inspector* inspector = &window.inspector();
    QObject::connect(panel, &FloorPanel::picture_wanted, pictures, &PictureTools::ask_for_picture);
    QObject::connect(view, &FloorView::refused, &window, &MainWindow::show_refusal);
    QObject::connect(view, &FloorView::edit_requested, inspector, [inspector] { inspector->focus({.field = "name"}); });
    QObject::connect(view, &FloorView::ground_picked, inspector,
                     [inspector] { inspector->show_part(Place::Part::floor); });
    QObject::connect(view, &FloorView::resource_picked, inspector, [inspector, view](const std::string& resource) {
        inspector->show_part(Place::Part::resource);
        inspector->focus({Place::Part::resource, resource});
        view->setFocus();
    });
}

} // namespace takt::ui
