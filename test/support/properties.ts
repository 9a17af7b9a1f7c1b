import fc from 'fast-check';

// Mocha's workers do not pass on an error's cause, so a property's report has to hold it.
fc.configureGlobal({ includeErrorInReport: true });
