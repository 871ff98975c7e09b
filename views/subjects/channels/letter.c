/* A message is an array: its kind, perhaps a pattern, its channel and its text. */
#include "subjects/channels/letter.h"

#include "base/resp.h"
#include "strings/lines.h"

Letter letter_in(Bytes resp) {
    const RespPiece header = resp_take_piece(&resp);
    Letter letter = {.exists = true, .is_command = header.type == '+'};
    if (letter.is_command) {
        letter.channel = bytes_of("MONITOR");
        letter.text = bytes_slice(header.text, line_find(header.text, "\""), header.text.length);
        return letter;
    }
    resp_take_piece(&resp);
    if (header.count > 3) {
        letter.pattern = resp_take_piece(&resp).text;
    }
    letter.channel = resp_take_piece(&resp).text;
    letter.text = resp_take_piece(&resp).text;
    return letter;
}
