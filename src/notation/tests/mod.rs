mod positions;
mod scripts;
