package io.fastmessages.layers.putget;

/**
 * The protocol. A rank answers one peer's requests in the order of their arrival, so a reply needs
 * no tag, and any reply shows that the puts before its request have landed.
 *
 * <pre>
 *   address          region (16 bits) | byte offset (48 bits)
 *
 *   PUT, SHORT_PUT   address, bytes              no reply
 *   FLUSHED_PUT      address, bytes              WORD: 0
 *   GET              address, length             DATA: bytes, or SHORT_DATA: 0, bytes
 *   READ             address, 0                  WORD: the word
 *   WRITE            address, value              WORD: the word before
 *   ADD              address, addend             WORD: the word before
 *   SWAP             address, expected, value    WORD: the word before
 *   FLUSH            0, 0                        WORD: 0
 * </pre>
 *
 * A short form is one packet, and so is FLUSHED_PUT, which stands for a SHORT_PUT and a FLUSH.
 * FAULT may answer anything: the region's memory could not be used.
 */
final class Wire {
  static final int FIRST_ID = 1376;
  static final int IDS = 32;

  static final int PUT = FIRST_ID;
  static final int SHORT_PUT = FIRST_ID + 1;
  static final int GET = FIRST_ID + 2;
  static final int READ = FIRST_ID + 3;
  static final int ADD = FIRST_ID + 4;
  static final int SWAP = FIRST_ID + 5;
  static final int FLUSH = FIRST_ID + 6;
  static final int DATA = FIRST_ID + 7;
  static final int SHORT_DATA = FIRST_ID + 8;
  static final int WORD = FIRST_ID + 9;
  static final int FAULT = FIRST_ID + 10;
  static final int WRITE = FIRST_ID + 11;
  static final int FLUSHED_PUT = FIRST_ID + 12;

  private static final int OFFSET_BITS = 48;
  static final int MAX_REGIONS = 1 << (Long.SIZE - OFFSET_BITS);
  static final long MAX_REGION_BYTES = (1L << OFFSET_BITS) - 1;

  private Wire() {}

  static long address(int region, long offset) {
    return (long) region << OFFSET_BITS | offset;
  }

  static int region(long address) {
    return (int) (address >>> OFFSET_BITS);
  }

  static long offset(long address) {
    return address & MAX_REGION_BYTES;
  }
}
