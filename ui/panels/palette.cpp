#include "ui/panels/palette.hpp"

#include "engine/components/packing.hpp"
#include "engine/edit/names.hpp"
#include "engine/model/kinds.hpp"
#include "ui/canvas/captions.hpp"
#include "ui/canvas/commands.hpp"
#include "ui/canvas/picker.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QDrag>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

namespace takt::ui {
namespace {

enum PaletteRole { kind_role = Qt::UserRole, part_role, count_role, marked_role, component_role };

BlockKind kind_of(const QListWidgetItem& item) {
    return static_cast<BlockKind>(item.data(kind_role).toInt());
}

class PaletteDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool is_heading = index.flags() == Qt::NoItemFlags;
        QRect area = option.rect;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const bool marked = index.data(marked_role).toBool();
        if (!is_heading && (marked || option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus))) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(marked ? wash(color(Role::accent)) : color(Role::lane));
            painter->drawRoundedRect(area, 6, 6);
        }
        area.adjust(6, 0, -6, 0);
        if (const QVariant kind = index.data(kind_role); kind.isValid()) {
            const double side = std::min(26, area.height() - 3);
            paint_kind_icon(*painter,
                            {static_cast<double>(area.left()), area.top() + (area.height() - side) / 2, side, side},
                            static_cast<BlockKind>(kind.toInt()));
            area.adjust(static_cast<int>(side) + 10, 0, 0, 0);
        }
        painter->setFont(font(is_heading ? TextStyle::caption : TextStyle::body));
        painter->setPen(color(is_heading ? Role::muted : Role::text));
        painter->drawText(area.adjusted(0, is_heading ? 6 : 0, 0, 0), Qt::AlignVCenter, index.data().toString());
        painter->setFont(font(TextStyle::small));
        painter->setPen(color(Role::muted));
        painter->drawText(area, Qt::AlignVCenter | Qt::AlignRight, index.data(count_role).toString());
        painter->restore();
    }
};

class PaletteList : public QListWidget {
protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        return mime_data_for(kind_of(*items.first()), items.first()->data(component_role).toString().toStdString());
    }

    void startDrag(Qt::DropActions) override {
        auto* drag = new QDrag(this);
        drag->setMimeData(mimeData({currentItem()}));
        drag->setPixmap(kind_icon(kind_of(*currentItem())).pixmap(32));
        drag->setHotSpot({16, 16});
        drag->exec(Qt::CopyAction);
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (currentItem() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
            Q_EMIT itemClicked(currentItem());
        else
            QListWidget::keyPressEvent(event);
    }
};

} // namespace

std::span<const Palette::Part> Palette::parts() {
    static constexpr Part all[] = {
        {Place::Part::run, "Run settings", nullptr},
        {Place::Part::parameter, "Parameters", [](const Model& model) { return model.parameters.size(); }},
        {Place::Part::type, "Entity types", [](const Model& model) { return type_names_in(model).size(); }},
        {Place::Part::schedule, "Schedules", [](const Model& model) { return model.schedules.size(); }},
        {Place::Part::resource, "Resources", [](const Model& model) { return model.resources.size(); }},
        {Place::Part::variable, "Variables", [](const Model& model) { return model.variables.size(); }},
        {Place::Part::measure, "Measures",
         [](const Model& model) { return model.measures.size() + model.records.size(); }},
        {Place::Part::table, "Tables", [](const Model& model) { return model.tables.size(); }},
    };
    return all;
}

Palette::Palette(Document& document) : document_(document), search_(new QLineEdit), list_(new PaletteList) {
    setFixedWidth(184);
    search_->setPlaceholderText("Search blocks (Tab)");
    search_->setAccessibleName("Search blocks");
    search_->setProperty("look", "search");
    search_->setClearButtonEnabled(true);
    list_->setObjectName("palette");
    list_->setAccessibleName("Blocks and model parts");
    list_->setItemDelegate(new PaletteDelegate(this));
    list_->setDragEnabled(true);
    list_->setMouseTracking(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 10, 10, 2);
    layout->setSpacing(2);
    layout->addWidget(search_);
    layout->addWidget(list_);

    const auto add_heading = [this](const QString& text) {
        (new QListWidgetItem(text.toUpper(), list_))->setFlags({});
    };
    std::string_view group;
    for (const Kind& kind : kinds()) {
        if (std::exchange(group, kind.group) != kind.group)
            add_heading(qt(group));
        auto* item = new QListWidgetItem(qt(kind.label), list_);
        item->setData(kind_role, static_cast<int>(kind.id));
        item->setToolTip(search_words(kind.id));
    }
    add_heading("Model");
    for (const Part& part : parts()) {
        auto* item = new QListWidgetItem(part.title, list_);
        item->setData(part_role, static_cast<int>(part.part));
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    }

    connect(list_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (item->data(kind_role).isValid())
            Q_EMIT kind_chosen(kind_of(*item), item->data(component_role).toString().toStdString());
        else if (item->data(part_role).isValid())
            Q_EMIT part_chosen(static_cast<Place::Part>(item->data(part_role).toInt()));
    });
    connect(search_, &QLineEdit::textChanged, this, &Palette::narrow);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        if (QListWidgetItem* best = search_->text().isEmpty() ? nullptr : list_->currentItem()) {
            search_->clear();
            Q_EMIT list_->itemClicked(best);
        }
    });
    connect(&document, &Document::changed, this, &Palette::count);
    // Not at once: the row that has been clicked may be among those that go.
    connect(&document, &Document::changed, this, &Palette::list_components, Qt::QueuedConnection);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list_, &QWidget::customContextMenuRequested, this, &Palette::open_menu);
}

void Palette::list_components() {
    const std::vector<Offer> offers = component_offers(document_);
    QStringList labels;
    for (const auto& [kind, component] : offers)
        labels << qt(component.empty() ? describe(kind).label : component);
    if (labels == component_labels_)
        return;
    for (auto rows = component_labels_.isEmpty() ? 0 : component_labels_.size() + 1; rows > 0; --rows)
        delete list_->takeItem(0);
    component_labels_ = labels;
    for (int row = 0; const auto& [kind, component] : offers) {
        auto* item = new QListWidgetItem(labels[row]);
        item->setData(kind_role, static_cast<int>(kind));
        item->setData(component_role, qt(component));
        item->setToolTip(qt(describe(kind).help));
        list_->insertItem(row++, item);
    }
    if (!offers.empty()) {
        list_->insertItem(0, "COMPONENTS");
        list_->item(0)->setFlags({});
    }
    resizeEvent(nullptr);
    list_->scrollToTop();
}

void Palette::open_menu(QPoint at) {
    const QListWidgetItem* item = list_->itemAt(at);
    const std::string component = item ? item->data(component_role).toString().toStdString() : "";
    if (component.empty())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Remove from the model", this, [this, component] {
        try {
            document_.edit_whole("Remove component", [&](Model& model) { remove_component(model, component); });
        } catch (const InputError& refusal) {
            Q_EMIT refused(refusal.what());
        }
    });
    menu->popup(list_->mapToGlobal(at));
}

void Palette::mark_part(Place::Part part) {
    for (int row = 0; row < list_->count(); ++row)
        list_->item(row)->setData(marked_role, list_->item(row)->data(part_role) == static_cast<int>(part));
}

void Palette::resizeEvent(QResizeEvent*) {
    // The rows close up so that all fit a small screen.
    const int row_height = std::clamp(list_->height() / list_->count(), 23, 33);
    for (int row = 0; row < list_->count(); ++row)
        list_->item(row)->setSizeHint({1, row_height});
}

void Palette::narrow() {
    const QString typed = search_->text().trimmed();
    int best = no_match;
    list_->setCurrentRow(-1);
    for (int row = 0; row < list_->count(); ++row) {
        QListWidgetItem* item = list_->item(row);
        const int rank = item->flags() == Qt::NoItemFlags ? no_match : match_rank(typed, item->text(), item->toolTip());
        item->setHidden(!typed.isEmpty() && rank == no_match);
        if (rank < best) {
            best = rank;
            list_->setCurrentRow(row);
        }
    }
}

void Palette::count() {
    int row = list_->count() - static_cast<int>(parts().size());
    for (const Part& part : parts()) {
        const std::size_t count = part.count ? part.count(document_.model()) : 0;
        list_->item(row++)->setData(count_role, count > 0 ? QString::number(count) : QString());
    }
}

} // namespace takt::ui
