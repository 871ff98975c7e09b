/* The line may end in the mark of the file that it was saved with. */
#include "player/needs.h"

#include "script/writing.h"
#include "strings/lines.h"
#include "text/text.h"

Need need_of(const Input *needs, const Origin *origin) {
    static const Origin NONE = {0};
    origin = origin != NULL ? origin : &NONE;
    Bytes rest = needs->operand;
    const bool is_data = bytes_is(line_take_word(&rest), "--load");
    const Text mark =
        text_format(" " MARK_FORMAT, is_data ? origin->data_mark : origin->config_mark);
    const size_t mark_length = strlen(mark.s);
    const bool has_mark =
        rest.length > mark_length && is_blank(rest.data[rest.length - mark_length]);
    Need need = {NEED_MET, needs->operand, is_data ? origin->data_name : origin->config_name};
    need.option.length -= has_mark ? mark_length : 0;
    if (need.given == NULL) {
        need.state = NEED_UNMET;
    } else if (has_mark && !line_ends_with(rest, mark.s)) {
        need.state = NEED_MET_BY_ANOTHER;
    }
    return need;
}
