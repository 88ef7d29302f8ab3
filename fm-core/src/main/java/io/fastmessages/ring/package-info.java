/** A ring of records with one writer and one reader. */
package io.fastmessages.ring;
