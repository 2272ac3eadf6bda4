#include "engine/io/files.hpp"
#include "tests/support/test.hpp"
#include "ui/charts/plot.hpp"
#include "ui/style/theme.hpp"

#include <QTemporaryDir>
#include <QWheelEvent>
#include <QXmlStreamReader>

using namespace takt;
using namespace takt::ui;

namespace {

int pixels_of(const QImage& image, const QRectF& area, QColor shade) {
    int count = 0;
    for (int x = area.left(); x < area.right(); ++x)
        for (int y = area.top(); y < area.bottom(); ++y)
            count += image.pixelColor(x, y) == shade;
    return count;
}

} // namespace

class PlotTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Plot> plot;

private Q_SLOTS:
    void init() {
        plot = std::make_unique<Plot>();
        plot->resize(600, 240);
        plot->set({.series = {{"<b>x</b>", PlotSeries::Style::steps, {{0, 1}, {4, 37}, {10, 2}}},
                              {"Low", PlotSeries::Style::steps, {{0, 2}, {10, 3}}}}});
        plot->show();
    }
    void cleanup() { plot.reset(); }

    void thinning_keeps_spikes() {
        PlotSeries series;
        for (int n = 0; n < 100'000; ++n)
            series.points.emplace_back(n, n == 31'415 ? 99 : n == 70'001 ? -99 : n % 3);
        const QList<QPointF> thinned = outline_of(series, {{0, 0, 500, 100}, {0, 100'000}, {-100, 100}});
        QVERIFY(thinned.size() <= qsizetype{4} * 500);
        QVERIFY(thinned.contains(QPointF(31'415, 99)));
        QVERIFY(thinned.contains(QPointF(70'001, -99)));
    }

    void the_legend_hides_a_series() {
        QCOMPARE(plot->scale().y.max, 40.0);
        QTest::mouseClick(plot->viewport(), Qt::LeftButton, {}, {570, 16});
        QCOMPARE(plot->scale().y.max, 3.0);
        QCOMPARE(pixels_of(plot->grab().toImage(), plot->scale().area, series_color(0)), 0);
    }

    void the_pointer_reads_values() {
        const QSet<QString> hidden;
        const PlotLayout layout(plot->content(), hidden, {600, 240}, {0, 10}, 0);
        QCOMPARE(layout.describe(layout.scale().at({5, 20})), "5\n<b>x</b>: 37\nLow: 2");
    }

    void the_wheel_zooms_at_the_pointer() {
        const QPointF at = plot->scale().at({5, 10});
        QWheelEvent wheel(at, at, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(plot->viewport(), &wheel);
        QCOMPARE(plot->scale().x.min, 1.0);
        QCOMPARE(plot->scale().x.max, 9.0);
        QTest::keyClick(plot.get(), Qt::Key_Left);
        QTest::keyClick(plot.get(), Qt::Key_Left);
        QCOMPARE(plot->scale().x.min, 0.0);
        QTest::mouseDClick(plot->viewport(), Qt::LeftButton, {}, at.toPoint());
        QVERIFY(!plot->zoom());
    }

    void exports_pictures_in_which_names_stay_text() {
        const QTemporaryDir folder;
        plot->export_image(folder.filePath("chart.png"));
        const QImage image(folder.filePath("chart.png"));
        QCOMPARE(image.size(), QSize(1200, 480));
        const QPointF on_line = plot->scale().at({7, 37}) * 2;
        QVERIFY(pixels_of(image, {on_line - QPointF(2, 2), QSizeF(4, 4)}, series_color(0)) > 0);

        plot->export_image(folder.filePath("chart.svg"));
        QXmlStreamReader svg(QByteArray::fromStdString(read_file(folder.filePath("chart.svg").toStdString(), 1 << 20)));
        QStringList texts;
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::Characters)
                texts << svg.text().toString();
        QVERIFY(!svg.hasError());
        QVERIFY(texts.contains("<b>x</b>"));
        QVERIFY_THROWS_EXCEPTION(OutputError, plot->export_image(folder.filePath("missing/chart.png")));
    }
};

TAKT_TEST(PlotTest)
#include "plot_test.moc"
