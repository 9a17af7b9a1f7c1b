/** An edit that does not fit the file. The message is for the model that wrote it, and says what to do instead. */
export class EditFault extends Error {}
