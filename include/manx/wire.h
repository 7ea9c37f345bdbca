// wire.h: the one definition of what crosses the link. The target and the runner both include it.
//
// The target sends frames and the runner sends commands. All numbers are little-endian, and a word is
// as wide as the target's pointers. docs/wire.md gives the reasons behind the format.
#ifndef MANX_WIRE_H
#define MANX_WIRE_H
#include <stddef.h>
#include <stdint.h>

#define MANX_WIRE_VERSION 2

// A frame is: mark, type, sequence, payload size, payload, CRC-32.
//
// Each command sets a 32-bit counter in the target to a token, and each frame adds one. The counter
// seeds the CRC and its low byte is the sequence, so a frame is valid at one place in one run only.
enum {
  MANX_WIRE_MARK = 0xfe,         // never part of UTF-8 text
  MANX_WIRE_PADDING = 0xff,      // nor is this. It may follow a frame, to push that through the UART.
  MANX_WIRE_PADDING_BLOCKS = 5,  // of 64 bytes: more than the deepest FIFO and its shift register hold
  MANX_WIRE_HEADER_BYTES = 4,
  MANX_WIRE_PAYLOAD_BYTES = 96,
  MANX_WIRE_CRC_BYTES = 4,
  MANX_WIRE_ARGUMENT_BYTES = 4096,  // the most that one call can be given
  MANX_WIRE_WINDOW_BYTES = 160,     // the most that is sent of one string or block
  MANX_WIRE_GOLDEN_BYTES = 16 << 20,
  MANX_WIRE_HOOKS = 8  // the most that run around one test
};

enum ManxFrameType {
  MANX_FRAME_VALUE = 0xe0,   // plus a ManxKind. Values belong to the Event that follows them.
  MANX_FRAME_FAILED = 0xf0,  // Event
  MANX_FRAME_SKIPPED,        // Event
  MANX_FRAME_NOTED,          // Event
  MANX_FRAME_EXPECTING,      // Event: a statement that is to fault or reset begins
  MANX_FRAME_STARTED,        // the command arrived whole, and its first test begins
  MANX_FRAME_ENDED,          // one test returned, and the next of the range begins
  MANX_FRAME_LEFT,           // one test ended abruptly, and the rest of the range is dropped
  MANX_FRAME_CANNOT_UNWIND,  // the same, from a stack that may not be the test's: only a restart helps
  MANX_FRAME_BOOTED,         // Hello: no PAD or RUN has come since the start
  MANX_FRAME_IDLE,           // waiting for work, after some
  MANX_FRAME_HALTED,         // Halt
  MANX_FRAME_STOPPED,        // one test returned, and the rest of the batch is dropped
  MANX_FRAME_WAITING,        // the test goes on when the runner has sent this frame's receipt
  MANX_FRAME_END_OF_TYPES
};

enum ManxCommandType {
  MANX_COMMAND_GREET,    // answered with the target's state: BOOTED, IDLE or HALTED
  MANX_COMMAND_READ,     // answered with `count` bytes of memory from `address`, as a value
  MANX_COMMAND_DIGEST,   // answered with the CRC of those bytes, as a value
  MANX_COMMAND_RESTART,  // `count` is a ManxRestart
  MANX_COMMAND_ANSWER,   // to a question. `count` is a ManxAnswer, `setup` and `teardown` the halves of a
                         // double
  // Those that end the state BOOTED come last.
  MANX_COMMAND_PAD,  // until the next test ends, `count` blocks of padding follow its start and each Event
  MANX_COMMAND_RUN,  // call `count` table entries from `address`
  MANX_COMMAND_RUN_LIST,  // the same, but the arguments end in the int16_t from each entry to the next
  MANX_COMMAND_RUN_BATCH  // the entry at `address` makes the `count` calls of the batch in the arguments. If
                          // `setup` is not 0, the arguments are already in the target's buffer.
};

// A batch is a row of records, each of which stands for one RUN. A record is a byte, the fields that differ
// from the last record's, and the test's packed arguments. The byte has a bit for each field that follows,
// and above those a ManxBatchStop. A field is a zigzag varint, and starts as 0. Packed bytes go in groups of
// eight: a mask of those that are not 0, and then those.
enum ManxBatchField {
  MANX_BATCH_ENTRY,  // these three count entries from the batch's own. 0 is none.
  MANX_BATCH_SETUP,
  MANX_BATCH_TEARDOWN,
  MANX_BATCH_MORE_ENTRIES,  // after the first
  MANX_BATCH_SLOTS,         // of the test's arguments
  MANX_BATCH_HOOKS,         // how far from the end of the batch a packed Hooks starts, or 0
  MANX_BATCH_FIELDS
};

// When the rest of the batch is dropped after a record.
enum ManxBatchStop { MANX_STOP_NEVER, MANX_STOP_ON_FAILURE, MANX_STOP_ON_MESSAGE };

enum ManxRestart {
  MANX_RESTART_RESET,      // on a PC: exit in good order
  MANX_RESTART_HAND_OVER,  // PC: exit, and let the next process read the commands that follow
  MANX_RESTART_RELOAD      // PC: execute the image again in this process, which keeps its debugger
};

// For a reload, the paths of the new standard input, standard output and working folder.
#define MANX_RELOAD_INPUT_VARIABLE "MANX_RELOAD_INPUT"
#define MANX_RELOAD_OUTPUT_VARIABLE "MANX_RELOAD_OUTPUT"
#define MANX_RELOAD_FOLDER_VARIABLE "MANX_RELOAD_FOLDER"

enum ManxAnswer { MANX_ANSWER_YES, MANX_ANSWER_NO, MANX_ANSWER_LEAVE };

// How to read a value's bytes. Their count gives the width.
enum ManxKind {
  MANX_KIND_SIGNED,
  MANX_KIND_UNSIGNED,
  MANX_KIND_POINTER,
  MANX_KIND_FLOAT,  // may have been widened to a double on its way
  MANX_KIND_DOUBLE,
  MANX_KIND_LONG_DOUBLE,  // IEEE 754's binary128 has a 17th byte, which tells it from the x87's type
  MANX_KIND_SIGNED_128,
  MANX_KIND_UNSIGNED_128,
  MANX_KIND_BOOL,
  MANX_KIND_STRING,
  MANX_KIND_BYTES,
  MANX_KIND_NULL,   // a string or block that is not there
  MANX_KIND_TEXT,   // a printer's own words
  MANX_KIND_NEXT,   // parts what a printer gave for one operand from the next operand
  MANX_KIND_OTHER,  // a type that the runner cannot read or write
  MANX_KIND_MORE    // continues the value before it
};

enum ManxOrder { MANX_LESS = 1, MANX_EQUAL = 2, MANX_GREATER = 4, MANX_UNORDERED = 8 };

// Which check an Event is about, and so which values come before it. A comparison is the set of
// orders that pass it.
enum ManxCheck {
  MANX_IS_EQ = MANX_EQUAL,  // comparisons: actual, expected
  MANX_IS_NE = MANX_LESS | MANX_GREATER | MANX_UNORDERED,
  MANX_IS_LT = MANX_LESS,
  MANX_IS_LE = MANX_LESS | MANX_EQUAL,
  MANX_IS_GT = MANX_GREATER,
  MANX_IS_GE = MANX_GREATER | MANX_EQUAL,
  MANX_IS_TRUE = 16,
  MANX_IS_FALSE,
  MANX_IS_NEAR,    // actual, expected, tolerance
  MANX_IS_STR,     // offset of the windows, actual window, expected window
  MANX_IS_MEM,     // the same
  MANX_IS_ARRAY,   // index, actual element, expected element
  MANX_IS_BITS,    // value, mask, bits
  MANX_IS_THROWS,  // whether something else was thrown
  MANX_IS_FAULTS,  // these three are expected, with the statement's place, and fail with no value
  MANX_IS_RESETS,
  MANX_IS_ASSERTS,
  MANX_IS_PASSED_OVER,  // noted when a rerun has passed over its last statement: the CRC of all their places
  MANX_IS_MESSAGE,      // FAIL and SKIP: the text, unless it is a literal. NOTE: its arguments.
  MANX_IS_PROMPT,       // these three are noted, with their text as for FAIL, and wait for an answer
  MANX_IS_CONFIRM,
  MANX_IS_ASK_NUMBER,
  MANX_IS_ANNOTATION,    // noted after a failure, with values that the test's framework reads
  MANX_IS_ANNOUNCEMENT,  // noted by a test of a dispatcher: its name, if any. The site is its function.
  MANX_IS_ASSUME,        // skipped: the arguments do not count
  MANX_IS_MEASURE,       // this and the rest are noted, for the runner to judge: name, value, unit
  MANX_IS_BENCH,         // at its start, the name. At its end: the count, that of no work, whether QEMU's
  MANX_IS_GOLDEN,        // name, size, and the bytes as any number of values
  MANX_IS_STACK,         // bytes used, and bytes there are: 0 if that is not known
  MANX_IS_HEAP,          // a leak's bytes, at its caller. Last: peak bytes, blocks and bytes left, lost track
  MANX_IS_COVERAGE,
  MANX_IS_ORIGIN,  // PC: the next event or halt is from a thread or child. Its test's call, whether a child
  MANX_IS_STRAGGLER_WAIT,  // the test is over, and what it started gets a moment. A bool: whether any is
                           // left. A text: it asks for a LongerWait. A number: the second of a look-ahead
  MANX_IS_OWED_CALL,  // in a statement that is to fault: the failure that a fault would now be, or no values
  MANX_IS_REPORTED,   // a failure that another library judged: its message, file and line
  MANX_IS_EXPECTED_OUTPUT  // in a statement that is to fault: a pattern and its text. No values if it
                           // survived
};

enum ManxCause {
  MANX_CAUSE_EXCEPTION,  // the processor trapped. It may say how from bit 8 of the cause up.
  MANX_CAUSE_SIGNAL,     // detail: the signal, and its code from bit 8 up
  MANX_CAUSE_ABORT,
  MANX_CAUSE_ASSERT,  // detail: the address of the expression's text, or 0
  MANX_CAUSE_EXIT,    // detail: the status
  MANX_CAUSE_TERMINATE,
  MANX_CAUSE_PURE_VIRTUAL,
  MANX_CAUSE_DIVISION,
  MANX_CAUSE_RESET,
  MANX_CAUSE_LEAK,
  MANX_CAUSE_OVERWRITTEN,   // Manx's own variables
  MANX_CAUSE_STRAY_CHECK,   // a check failed while no test ran
  MANX_CAUSE_CANNOT_LEAVE,  // a test was told to end from a handler or another thread
  MANX_CAUSE_TASK_STACK,    // an RTOS found an overflow. detail: the address of the task's name
  MANX_CAUSE_KERNEL_HEAP
};

static __inline__ uint32_t manx_wire_crc(uint32_t crc, const uint8_t* bytes, size_t count) {
#ifdef __linux__
  // A PC has room for a table, and takes four bits at a time.
  static const uint32_t steps[16] = {0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4,
                                     0x4db26158, 0x5005713c, 0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c,
                                     0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};
  for (; count != 0; --count) {
    crc ^= *bytes++;
    crc = (crc >> 4) ^ steps[crc & 15];
    crc = (crc >> 4) ^ steps[crc & 15];
  }
#else
  for (; count != 0; --count) {
    int bit = 8;
    for (crc ^= *bytes++; bit != 0; --bit) crc = (crc >> 1) ^ (0xedb88320U & (0U - (crc & 1U)));
  }
#endif
  return crc;
}

#ifdef __cplusplus
namespace manx {
namespace wire {

// What the word that a WAITING frame names holds once a message has begun at this counter. It is its own
// inverse.
constexpr uint32_t witness_for(uint32_t counter) { return counter ^ 0x9e3779b1; }

// In the place of an answer's number: what to do about the tasks that have outlasted the usual wait.
struct LongerWait {
  uint32_t seconds;
  uint32_t looks_ahead;
};

// The one byte that answers the WAITING frame with this counter. It is never a mark, nor a command's padding.
constexpr uint8_t receipt_for(uint32_t counter) { return static_cast<uint8_t>(0x80 | (counter & 0x3f)); }

// Arguments, if any, follow the command with a CRC of their own, seeded with the token. Each fills a
// slot of two words. A string's or block's slot holds its size in the second word, and is followed
// by its bytes and a zero, padded to whole slots.
template <class Word>
struct Command {
  uint8_t mark;
  uint8_t type;
  uint16_t argument_bytes;
  uint32_t token;
  Word address;
  Word count;
  Word setup;  // table entries, or 0
  Word teardown;
  uint32_t crc;

  static constexpr size_t wire_bytes = 8 + 4 * sizeof(Word) + MANX_WIRE_CRC_BYTES;
  static constexpr uint32_t crc_seed = 0xffffffff;
};

// Stands before a test's own arguments, if the image has hooks. Each number is the distance of a table entry
// from the 32-bit word that manx_open_hook starts in, or 0.
struct Hooks {
  int32_t setup;
  int32_t teardown;
  int32_t close;
  int32_t features[MANX_WIRE_HOOKS];
  uint16_t has_arguments;
  uint16_t is_scenario;
};

template <class Word>
struct Hello {
  Word version;
  Word anchor;      // where manx_main is, which tells the runner the load address
  Word task_stack;  // as manx_task_stack
};

template <class Word>
struct Event {
  Word site;   // the check's return address
  Word check;  // a ManxCheck
};

template <class Word>
struct Halt {
  Word cause;
  Word detail;
  Word address;  // of the bad access, where the processor gives it
  Word pc;
  Word sp;
  Word extra[3];  // each processor's folders say what they hold
};

}  // namespace wire
}  // namespace manx
#endif
#endif
