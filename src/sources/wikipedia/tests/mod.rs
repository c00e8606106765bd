mod reading;
mod searching;
