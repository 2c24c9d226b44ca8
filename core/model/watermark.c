#include "core/model/watermark.h"

#include "base/hints.h"

SPI_RARE void spi_watermark_doubt(spi_watermark *mark, double time) {
    double step = time - mark->latest;
    if (fabs(step) > SPI_LEAP) {
        *mark = (spi_watermark){time, mark->doubts > 0 ? mark->trusted : mark->latest,
                                SPI_MOST_WILD_TIMES};
    } else if (step > SPI_SAME_TIME) {
        mark->doubts--;
        mark->latest = time;
    }
}
