#include "ui/results/results_view.hpp"

#include "engine/io/run_files.hpp"
#include "ui/dialogs/decimal_choice.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/progress.hpp"
#include "ui/style/text.hpp"
#include "ui/window/model_files.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QFileInfo>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>

namespace takt::ui {
namespace {

/// The ground that a page stands on.
class Ground : public QFrame {
public:
    Ground() {
        set_look(*this, "ground");
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(22, 16, 22, 16);
        column->setSpacing(3);
    }

    QVBoxLayout& column() const { return *static_cast<QVBoxLayout*>(layout()); }
};

/// A scroll area would give wrapping labels, and the tables beside them, all the height that they ask for.
class Squeezed : public QWidget {
public:
    explicit Squeezed(QWidget* content) : content_(content) { content->setParent(this); }

    QSize minimumSizeHint() const override { return content_->minimumSizeHint(); }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest)
            updateGeometry();
        return QWidget::event(event);
    }
    void resizeEvent(QResizeEvent* /*event*/) override { content_->resize(size()); }

private:
    QWidget* content_;
};

} // namespace

ResultsView::ResultsView(MainWindow& window)
    : window_(window), contents_(new QListWidget), frames_(new QStackedWidget) {
    contents_->setObjectName("result_pages");
    contents_->setAccessibleName("Pages of the results");
    set_look(*contents_, "contents");
    contents_->setFixedWidth(184);
    contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* line = new QFrame;
    set_look(*line, "rule");
    line->setFixedWidth(1);
    QBoxLayout* row = row_of({contents_, line, frames_}, 2);
    row->setContentsMargins({});
    row->setSpacing(0);
    setLayout(row);

    connect(contents_, &QListWidget::currentItemChanged, this, &ResultsView::turn_to);
    connect(&window, &MainWindow::view_changed, this, [this] {
        if (window_.view() == MainWindow::View::results) {
            contents_->setFocus();
            page().opened();
        }
    });
}

QListWidgetItem* ResultsView::add_item(const QString& text, int height) {
    auto* item = new QListWidgetItem(text, contents_);
    item->setSizeHint({1, height});
    return item;
}

void ResultsView::add_section(const QString& title) {
    QListWidgetItem* item = add_item(title.toUpper(), 38);
    item->setFlags({});
    item->setFont(ui::font(TextStyle::caption));
}

void ResultsView::add_page(StudyPage* page, const QString& title, const QString& question) {
    auto* save = new QPushButton("Export this page as CSV…");
    save->setObjectName("export_study");
    set_look(*save, "link");
    connect(save, &QPushButton::clicked, this, &ResultsView::ask_to_export);
    const auto follow = [page, save] { save->setEnabled(page->can_export() && !page->job().is_running()); };
    connect(&page->job(), &Job::progressed, save, follow);
    connect(page, &StudyPage::results_changed, save, follow);
    follow();

    auto* card = new QFrame;
    set_look(*card, "card");
    card->setLayout(row_of({page}));
    card->layout()->setContentsMargins(16, 14, 16, 12);
    auto* ground = new Ground;
    ground->column().addLayout(row_of({plain_label(title, "page"), nullptr, new Progress(page->job())}));
    QLabel* lead = plain_label(question, "lead");
    lead->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    ground->column().addLayout(row_of({lead, save}, 0));
    ground->column().addSpacing(10);
    ground->column().addWidget(card, 1);
    add_entry(page, title, ground);
}

void ResultsView::add_bare_page(StudyPage* page, const QString& title) {
    auto* ground = new Ground;
    ground->column().addWidget(page);
    add_entry(page, title, ground);
}

void ResultsView::add_entry(StudyPage* page, const QString& title, QWidget* framed) {
    auto* scroller = new QScrollArea;
    scroller->setWidget(new Squeezed(framed));
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    QListWidgetItem* item = add_item(title, 30);
    item->setData(Qt::UserRole, frames_->addWidget(scroller));
    pages_.push_back(page);
    if (!contents_->currentItem())
        contents_->setCurrentItem(item);
}

void ResultsView::turn_to(const QListWidgetItem* item) {
    if (!item || !item->data(Qt::UserRole).isValid())
        return;
    frames_->setCurrentIndex(item->data(Qt::UserRole).toInt());
    if (isVisible())
        page().opened();
}

void ResultsView::open(StudyPage* page) {
    const QVariant number = static_cast<int>(std::ranges::find(pages_, page) - pages_.begin());
    contents_->setCurrentIndex(
        contents_->model()->match(contents_->model()->index(0, 0), Qt::UserRole, number, 1, Qt::MatchExactly).front());
    window_.show_view(MainWindow::View::results);
    page->opened();
}

StudyPage& ResultsView::page() const {
    return *pages_[frames_->currentIndex()];
}

void ResultsView::ask_to_export() {
    const QString suggestion = window_.files().suggested_path() + '-' + page().file_name();
    if (const QString path = ask_where_to_save(this, "Export as CSV", suggestion, {"CSV files (*.csv)"});
        !path.isEmpty())
        export_to(path);
}

void ResultsView::export_to(const QString& path) {
    try {
        if (!page().can_export())
            throw OutputError("The model has changed since the study was run.");
        save_sheet(path.toStdString(), page().sheet(), window_.document().model(), export_decimal());
        window_.show_message("Exported " + QFileInfo(path).fileName());
    } catch (const OutputError& error) {
        window_.show_error("The results were not exported", error.what());
    }
}

} // namespace takt::ui
